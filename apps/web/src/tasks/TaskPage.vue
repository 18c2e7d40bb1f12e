<script setup lang="ts">
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { Task } from '#contract';
import { sections } from '../admin/words.js';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { datasetTitle } from '../datasets/labels.js';
import { wordFor } from '../i18n/words.js';
import LoadState from '../ui/LoadState.vue';
import { dismiss } from '../ui/notices.js';
import PageHeading from '../ui/PageHeading.vue';
import { useTasks } from './connection/useTasks.js';
import { datasetOf, kindNames } from './names.js';
import SuccessorNotes from './SuccessorNotes.vue';
import TaskFacts from './TaskFacts.vue';
import TaskPanel from './TaskPanel.vue';
import TaskTimeline from './TaskTimeline.vue';
import { t } from './words.js';

const props = defineProps<{ id: string }>();
const { store } = useTasks();
dismiss(props.id);

const first = useLoad(async () => store.accept(await api.get<Task>(`/tasks/${encodeURIComponent(props.id)}`)));
const task = computed(() => store.get(props.id));

const cameFrom = String(useRouter().options.history.state.back);
const back = computed(() => {
  // A list is returned to as it was left, with its filters.
  if (/^\/admin\/tasks(\?|$)/.test(cameFrom)) return { to: cameFrom, label: sections.tasks };
  if (/^\/tasks(\?|$)/.test(cameFrom)) return { to: cameFrom, label: t.history };
  const dataset = task.value && datasetOf(task.value);
  return dataset ? { to: `/datasets/${dataset}`, label: datasetTitle(dataset) } : { to: '/tasks', label: t.history };
});
</script>

<template>
  <PageHeading :title="task ? wordFor(kindNames, task.kind) : t.details" :back="back" />
  <template v-if="task">
    <SuccessorNotes v-if="task.finished_at" :task="task" />
    <TaskPanel :task="task" />
    <div class="pair">
      <TaskTimeline v-if="!task.withheld" :task="task" />
      <TaskFacts :task="task" />
    </div>
  </template>
  <section v-else class="card"><LoadState :load="first" /></section>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}
</style>
