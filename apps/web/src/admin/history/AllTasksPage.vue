<script setup lang="ts">
import { Clock, Download, Search } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { HistoryFilter, Page, Task } from '#contract';
import { api } from '../../api/client.js';
import { useAction } from '../../api/useAction.js';
import { useLoad } from '../../api/useLoad.js';
import { useRefresh } from '../../api/useRefresh.js';
import { listDatasets } from '../../datasets/labels.js';
import { startExport } from '../../datasets/startExport.js';
import { kindNames, statusNames } from '../../tasks/names.js';
import TaskTable from '../../tasks/TaskTable.vue';
import { t as taskWords } from '../../tasks/words.js';
import ChoiceSelect from '../../ui/ChoiceSelect.vue';
import EmptyState from '../../ui/EmptyState.vue';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import PageTurner from '../../ui/PageTurner.vue';
import SearchBox from '../../ui/SearchBox.vue';
import { useFilters } from '../../ui/useFilters.js';
import { errorNames, sections } from '../words.js';
import DayRange from './DayRange.vue';
import { momentsOf } from './days.js';
import { t } from './words.js';

const FILTERS = ['q', 'owner', 'kind', 'status', 'dataset', 'error_code', 'from', 'to'] as const;
const REFRESH_MS = 10_000;

const filters = useFilters(...FILTERS);
const filter = computed((): HistoryFilter => {
  const given = FILTERS.map((name) => [name, filters[name] || undefined] as const);
  return { ...Object.fromEntries(given), ...momentsOf(filters) };
});
const filtered = computed(() => FILTERS.some((name) => filters[name]));
const clear = (): void => FILTERS.forEach((name) => (filters[name] = ''));

const history = useLoad(() =>
  api.get<Page<Task>>('/admin/tasks', { ...filter.value, page: filters.page, page_size: 25 }),
);
const datasets = useLoad(async () =>
  Object.fromEntries((await listDatasets()).map(({ name, title }) => [name, title])),
);
const { busy, run } = useAction();

useRefresh(history, REFRESH_MS);
</script>

<template>
  <PageHeading :title="sections.tasks" :lead="t.lead">
    <ElButton
      :icon="Download"
      :loading="busy"
      :disabled="!history.data?.total"
      @click="run(() => startExport({ history: filter }))"
    >
      {{ t.export }}
    </ElButton>
  </PageHeading>
  <section class="card stack">
    <div class="cluster filters">
      <SearchBox v-model="filters.q" :label="taskWords.searchFiles" />
      <SearchBox v-model="filters.owner" :label="t.searchOwner" />
      <ChoiceSelect v-model="filters.kind" :label="taskWords.anyKind" :choices="kindNames" />
      <ChoiceSelect v-model="filters.status" :label="taskWords.anyStatus" :choices="statusNames" />
      <ChoiceSelect v-model="filters.dataset" :label="t.anyDataset" :choices="datasets.data ?? {}" />
      <ChoiceSelect v-model="filters.error_code" :label="t.anyError" :choices="errorNames" />
    </div>
    <div class="cluster spread">
      <DayRange v-model:from="filters.from" v-model:to="filters.to" />
      <div class="cluster">
        <span class="soft" role="status">
          <template v-if="history.data">{{
            (history.data.total_capped ? t.foundMore : t.found)(history.data.total)
          }}</template>
        </span>
        <ElButton v-if="filtered" link type="primary" @click="clear">{{ t.clear }}</ElButton>
      </div>
    </div>
    <LoadState v-slot="{ data }" :load="history">
      <TaskTable v-if="data.total > 0" :label="sections.tasks" :tasks="data.items" with-owners />
      <EmptyState v-else :icon="filtered ? Search : Clock" :title="filtered ? taskWords.noMatch : t.noTasks" />
      <PageTurner v-model="filters.page" :of="data" />
    </LoadState>
  </section>
</template>

<style scoped>
.filters {
  margin-bottom: -8px;
}
.filters > .search {
  flex: 3 1 200px;
}
.filters > .choice {
  flex: 2 1 130px;
}
</style>
