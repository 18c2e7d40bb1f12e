<script setup lang="ts">
import type { Task } from '#contract';
import RoundPanel from '../collect/RoundPanel.vue';
import RecipientBoard from '../delivery/RecipientBoard.vue';
import SaveRecipeButton from '../delivery/SaveRecipeButton.vue';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import SplitAgainButton from './SplitAgainButton.vue';
import SplitReceipt from './SplitReceipt.vue';
import { t } from './words.js';

defineProps<{ task: Task }>();
</script>

<template>
  <TaskOutcome :task="task" :download-label="t.downloadZip">
    <template #actions
      ><SaveRecipeButton v-if="task.download_url" :task="task" /><SplitAgainButton :task="task"
    /></template>
    <RoundPanel v-if="task.download_url && task.options.fill_in" :task="task" />
    <RecipientBoard v-if="task.download_url" :task="task" />
    <SplitReceipt v-if="task.download_url" :task="task" />
  </TaskOutcome>
</template>
