<script setup lang="ts">
import { ElButton } from 'element-plus';
import type { Task } from '#contract';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import ToneNote from '../ui/ToneNote.vue';
import AnswerAgain from './AnswerAgain.vue';
import FailedRows from './failures/FailedRows.vue';
import MatchAgainButton from './MatchAgainButton.vue';
import MissingRecords from './review/MissingRecords.vue';
import UndoButton from './UndoButton.vue';
import { useRetry } from './useRetry.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const { isAllowed, busy, retry } = useRetry(() => props.task);
const clearBlanks = (): Promise<void> => retry({ blanks: 'clear', all_rows: true, review: true });
</script>

<template>
  <TaskOutcome :task="task" :send-retry="retry">
    <template #actions>
      <MatchAgainButton :task="task" />
      <UndoButton :task="task" />
    </template>
    <template #answers><AnswerAgain :task="task" /></template>
    <ToneNote v-if="task.result?.blanks_ignored" tone="info">
      {{ t.blanksIgnored(task.result.blanks_ignored) }}
      <template v-if="isAllowed" #actions>
        <ElButton :loading="busy" @click="clearBlanks">{{ t.clearIgnored }}</ElButton>
      </template>
    </ToneNote>
    <FailedRows v-if="task.result?.failure_count" :task="task" />
    <MissingRecords v-if="task.result?.missing" :task="task" />
  </TaskOutcome>
</template>
