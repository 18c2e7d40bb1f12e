<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Page, Task } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import { KIND_VIEWS, viewsOf } from '../kinds.js';
import ToneNote from '../ui/ToneNote.vue';
import { useTasks } from './connection/useTasks.js';
import { taskPath } from './names.js';
import { t } from './words.js';

/** Points to an ended task's retry and other successors, so that nobody corrects rows here that are in already. */
const props = defineProps<{ task: Task }>();
const { store } = useTasks();
const { isAdmin } = useMe();

// A successor carries its parent's file name.
const query = { q: props.task.file_name?.slice(0, 100), from: props.task.created_at, page_size: 100 };
const later = useLoad(() => api.get<Page<Task>>(isAdmin.value ? '/admin/tasks' : '/tasks', query));

const successors = computed(() => {
  const newestFirst = [...[...store.own].reverse(), ...(later.data?.items ?? [])];
  const latestOf = (kind: string): Task | undefined =>
    newestFirst.find((other) => other.parent_id === props.task.task_id && other.kind === kind);
  const noted = Object.keys(KIND_VIEWS).filter((kind) => viewsOf({ kind }).noteOnParent);
  return [...new Set([props.task.kind, ...noted])].flatMap((kind) => latestOf(kind) ?? []);
});
</script>

<template>
  <ToneNote v-for="successor in successors" :key="successor.task_id" tone="info">
    {{ successor.kind === task.kind ? t.wasRetried : viewsOf(successor).noteOnParent?.() }}
    <RouterLink :to="taskPath(successor)">{{ t.seeSuccessor }}</RouterLink>
  </ToneNote>
</template>
