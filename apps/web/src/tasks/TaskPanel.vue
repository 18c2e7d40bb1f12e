<script setup lang="ts">
import { ElButton } from 'element-plus';
import { defineAsyncComponent, onScopeDispose, shallowRef, useTemplateRef, watch } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import type { Task } from '#contract';
import { useAction } from '../api/useAction.js';
import { formatMoment } from '../i18n/format.js';
import { viewsOf } from '../kinds.js';
import { common } from '../ui/words.js';
import { cancelTask } from './commands.js';
import { isActive } from './connection/store.js';
import { useTasks } from './connection/useTasks.js';
import FileHeading from './FileHeading.vue';
import { percentOf, subjectOf, taskPath } from './names.js';
import NotificationOffer from './NotificationOffer.vue';
import TaskQuestion from './questions/TaskQuestion.vue';
import { useAnswering } from './questions/useAnswering.js';
import StatusTag from './StatusTag.vue';
import TaskCounts from './TaskCounts.vue';
import TaskProgress from './TaskProgress.vue';
import { t } from './words.js';

const TaskOutcome = defineAsyncComponent(() => import('./TaskOutcome.vue'));
const QueuePlace = defineAsyncComponent(() => import('./QueuePlace.vue'));

/** One task, from its first moment to its result. Give it the task's id as its `key`. */
const props = defineProps<{ task: Task }>();
const route = useRoute();
const panel = useTemplateRef('panel');
const cancelling = useAction();
onScopeDispose(useTasks().show(props.task.task_id));

const { question, busy, answer, revise, back } = useAnswering(
  () => props.task,
  // A long form's button is far below where its result will show.
  () => panel.value?.scrollIntoView({ block: 'nearest' }),
);

watch(
  () => props.task.status,
  () => {
    // The button that was pressed has gone, and has left the focus on something around this panel.
    if (document.activeElement?.contains(panel.value)) panel.value?.focus({ preventScroll: true });
  },
  { flush: 'post' },
);

/** For screen readers: changes with the status, the step and each quarter of it, not ten times a second. */
const announcement = shallowRef('');
watch(
  () => `${props.task.status} ${props.task.step} ${Math.floor((percentOf(props.task) ?? 0) / 25)}`,
  () => (announcement.value = props.task.action?.prompt ?? (props.task.message || props.task.phase)),
);
</script>

<template>
  <section ref="panel" class="card stack panel" :aria-label="subjectOf(task)" tabindex="-1">
    <FileHeading :name="subjectOf(task)">
      <template #note>
        <StatusTag :status="task.status" />
        <span>{{ formatMoment(task.created_at) }}</span>
        <RouterLink v-if="route.name !== 'task'" class="soft" :to="taskPath(task)">{{ t.details }}</RouterLink>
      </template>
      <ElButton v-if="isActive(task)" @click="cancelling.run(() => cancelTask(task))">{{ common.cancel }}</ElButton>
    </FileHeading>

    <component :is="viewsOf(task).outcome ?? TaskOutcome" v-if="!isActive(task)" :task="task" />
    <TaskQuestion
      v-else-if="question"
      :task="task"
      :action="question"
      :busy="busy"
      @answer="answer"
      @revise="revise"
      @back="back"
    />
    <template v-else>
      <TaskProgress :task="task" />
      <QueuePlace v-if="task.queue_position" :task="task" />
      <TaskCounts :task="task" />
      <div class="cluster spread">
        <p class="soft small">{{ t.mayLeave }}</p>
        <NotificationOffer />
      </div>
    </template>
    <p class="visually-hidden" role="status">{{ announcement }}</p>
  </section>
</template>

<style scoped>
.panel {
  position: relative;
  gap: 20px;
  outline: none;
  scroll-margin: 16px;
}
</style>
