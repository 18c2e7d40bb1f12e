<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus';
import { computed } from 'vue';
import type { Overview } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { useRefresh } from '../../api/useRefresh.js';
import { formatMoment } from '../../i18n/format.js';
import DataTable from '../../ui/DataTable.vue';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import ToneNote from '../../ui/ToneNote.vue';
import { useFilters } from '../../ui/useFilters.js';
import { sections } from '../words.js';
import DayChart from './DayChart.vue';
import ErrorChart from './ErrorChart.vue';
import LoadTiles from './LoadTiles.vue';
import TimeChart from './TimeChart.vue';
import { t } from './words.js';

const PERIODS = [7, 14, 30, 90];
const REFRESH_MS = 15_000;

const filters = useFilters('days');
const days = computed({
  get: () => PERIODS.find((period) => period === Number(filters.days)) ?? 14,
  set: (period) => (filters.days = String(period)),
});

const overview = useLoad(() =>
  api.get<Overview>('/admin/overview', { days: days.value, utc_offset: -new Date().getTimezoneOffset() }),
);
useRefresh(overview, REFRESH_MS);

const workerColumns = computed(() => [
  { name: 'id', title: t.worker },
  { name: 'since', title: t.since, wideOnly: true },
  { name: 'concurrency', title: t.atOnce, end: true },
]);
</script>

<template>
  <PageHeading :title="sections.overview">
    <ElRadioGroup v-model="days" :aria-label="t.period">
      <ElRadioButton v-for="period in PERIODS" :key="period" :value="period">{{ t.days(period) }}</ElRadioButton>
    </ElRadioGroup>
  </PageHeading>
  <LoadState v-slot="{ data }" :load="overview">
    <ToneNote v-if="data.workers.length === 0" tone="danger">{{ t.noWorker }}</ToneNote>
    <LoadTiles :overview="data" />
    <DayChart :days="data.days" />
    <div class="stack pair">
      <TimeChart :times="data.times" />
      <ErrorChart :errors="data.errors" :from="data.days[0].day" />
    </div>
    <section v-if="data.workers.length > 0" class="card stack">
      <h2>{{ t.workers }}</h2>
      <DataTable :label="t.workers" :columns="workerColumns" :rows="data.workers">
        <template #since="{ row }">{{ formatMoment(row.started_at) }}</template>
      </DataTable>
    </section>
  </LoadState>
</template>

<style scoped>
.el-radio-button {
  --el-radio-button-checked-text-color: var(--on-accent);
}
@media (min-width: 860px) {
  .pair {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
}
</style>
