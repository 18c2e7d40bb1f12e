<script setup lang="ts">
import { Clock, Search } from '@element-plus/icons-vue';
import { useThrottleFn } from '@vueuse/core';
import { computed, watch } from 'vue';
import { RouterLink } from 'vue-router';
import type { Page, Task } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { formatMoment } from '../i18n/format.js';
import { wordFor } from '../i18n/words.js';
import ChoiceSelect from '../ui/ChoiceSelect.vue';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeading from '../ui/PageHeading.vue';
import PageTurner from '../ui/PageTurner.vue';
import SearchBox from '../ui/SearchBox.vue';
import { useFilters } from '../ui/useFilters.js';
import { useTasks } from './connection/useTasks.js';
import { kindNames, statusNames, subjectOf, taskPath } from './names.js';
import StatusTag from './StatusTag.vue';
import { t } from './words.js';

const { store, active } = useTasks();
const filters = useFilters('q', 'kind', 'status');
const history = useLoad(() => api.get<Page<Task>>('/tasks', { ...filters, page_size: 20 }));
watch(() => active.value.length, useThrottleFn(history.reload, 2000, true));

/** An active task goes on changing after the list was read. */
function latest(listed: Task): Task {
  const followed = store.get(listed.task_id);
  return followed && followed.version > listed.version ? followed : listed;
}

const columns = computed(() => [
  { name: 'file', title: t.file },
  { name: 'kind', title: t.kind },
  { name: 'status', title: t.status },
  { name: 'outcome', title: t.outcome, wideOnly: true },
  { name: 'created', title: t.created, end: true, wideOnly: true },
]);
</script>

<template>
  <PageHeading :title="t.history" :lead="t.historyLead" />
  <section class="card stack">
    <div class="cluster">
      <SearchBox v-model="filters.q" :label="t.searchFiles" />
      <ChoiceSelect v-model="filters.kind" :label="t.anyKind" :choices="kindNames" />
      <ChoiceSelect v-model="filters.status" :label="t.anyStatus" :choices="statusNames" />
    </div>
    <LoadState v-slot="{ data }" :load="history">
      <DataTable v-if="data.total > 0" :label="t.history" :columns="columns" :rows="data.items.map(latest)">
        <template #file="{ row }">
          <RouterLink :to="taskPath(row)">{{ subjectOf(row) }}</RouterLink>
        </template>
        <template #kind="{ row }">{{ wordFor(kindNames, row.kind) }}</template>
        <template #status="{ row }"><StatusTag :status="row.status" /></template>
        <template #outcome="{ row }">
          <span class="soft" :title="row.message">{{ row.action?.prompt ?? (row.message || row.phase) }}</span>
        </template>
        <template #created="{ row }">
          <span class="soft">{{ formatMoment(row.created_at) }}</span>
        </template>
      </DataTable>
      <EmptyState v-else-if="filters.q || filters.kind || filters.status" :icon="Search" :title="t.noMatch" />
      <EmptyState v-else :icon="Clock" :title="t.noTasks" :text="t.noTasksText">
        <RouterLink to="/split">{{ t.startSplit }}</RouterLink>
      </EmptyState>
      <PageTurner v-model="filters.page" :of="data" />
    </LoadState>
  </section>
</template>
