<script setup lang="ts">
import type { Dataset, RecordEvent } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { formatMoment } from '../../i18n/format.js';
import LoadState from '../../ui/LoadState.vue';
import ChangedValues from './ChangedValues.vue';
import { changeNames, t } from './words.js';

const props = defineProps<{ dataset: Dataset; path: string }>();
const history = useLoad(() => api.get<{ items: RecordEvent[] }>(`${props.path}/history`));
</script>

<template>
  <section class="card stack" :aria-label="t.history">
    <h2>{{ t.history }}</h2>
    <LoadState v-slot="{ data }" :load="history">
      <p v-if="data.items.length === 0">{{ t.noHistory }}</p>
      <ol v-else class="bare-list stack">
        <li v-for="({ at, by, change, task_id, fields }, index) in data.items" :key="index">
          <h3>{{ changeNames[change] }} · {{ by }}</h3>
          <p class="soft small">{{ formatMoment(at) }} · {{ task_id ? t.byImport : t.byHand }}</p>
          <ChangedValues :dataset="dataset" :fields="fields" :change="change" />
        </li>
      </ol>
    </LoadState>
    <p class="soft small">{{ t.historyNote }}</p>
  </section>
</template>
