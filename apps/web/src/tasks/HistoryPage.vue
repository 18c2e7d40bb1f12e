<script setup lang="ts">
import { Clock, Search } from '@element-plus/icons-vue';
import { useThrottleFn } from '@vueuse/core';
import { watch } from 'vue';
import { RouterLink } from 'vue-router';
import type { Page, Story, Task } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import ChoiceSelect from '../ui/ChoiceSelect.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeading from '../ui/PageHeading.vue';
import PageTurner from '../ui/PageTurner.vue';
import SearchBox from '../ui/SearchBox.vue';
import { useFilters } from '../ui/useFilters.js';
import { useTasks } from './connection/useTasks.js';
import { kindNames, statusNames } from './names.js';
import TaskTable, { type Line } from './TaskTable.vue';
import { t } from './words.js';

const { store, active } = useTasks();
const filters = useFilters('q', 'kind', 'status');
const history = useLoad(async (): Promise<Page<Story>> => {
  const query = { ...filters, page_size: 20 };
  if (!filters.kind && !filters.status) return api.get('/tasks/stories', query);
  // Whoever asks for one kind or status wants those very tasks.
  const page = await api.get<Page<Task>>('/tasks', query);
  return { ...page, items: page.items.map((task) => ({ task, chapters: [] })) };
});
watch(() => active.value.length, useThrottleFn(history.reload, 2000, true));

/** An active task goes on changing after the list was read. */
function latest(listed: Task): Task {
  const followed = store.get(listed.task_id);
  return followed && followed.version > listed.version ? followed : listed;
}

const linesOf = ({ task, chapters }: Story): Line[] => [
  { ...latest(task), hasChapters: chapters.length > 0 },
  ...chapters.map((chapter, index) => ({
    ...latest(chapter.latest),
    chapter: { count: chapter.count, isLast: index === chapters.length - 1 },
  })),
];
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
      <TaskTable v-if="data.total > 0" :label="t.history" :tasks="data.items.flatMap(linesOf)" />
      <EmptyState v-else-if="filters.q || filters.kind || filters.status" :icon="Search" :title="t.noMatch" />
      <EmptyState v-else :icon="Clock" :title="t.noTasks" :text="t.noTasksText">
        <RouterLink to="/">{{ t.start }}</RouterLink>
      </EmptyState>
      <PageTurner v-model="filters.page" :of="data" />
    </LoadState>
  </section>
</template>
