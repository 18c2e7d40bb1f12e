<script setup lang="ts">
import { ElButton } from 'element-plus';
import { useRouter } from 'vue-router';
import type { Task } from '#contract';
import { formatMoment } from '../i18n/format.js';
import { STATUS_TONES, taskPath } from '../tasks/names.js';
import { t as taskWords } from '../tasks/words.js';
import ToneNote from '../ui/ToneNote.vue';
import AnswerAgain from './AnswerAgain.vue';
import UndoButton from './UndoButton.vue';
import { t } from './words.js';

defineProps<{ task: Task }>();
const router = useRouter();
</script>

<template>
  <ToneNote class="last" :tone="STATUS_TONES[task.status]">
    <p>{{ task.message }}</p>
    <p class="soft small">{{ [task.file_name, formatMoment(task.created_at)].filter(Boolean).join(' · ') }}</p>
    <p v-for="{ code, message } in task.details" :key="code" class="small">{{ message }}</p>
    <p v-if="task.result?.blanks_ignored" class="small">{{ t.blanksIgnored(task.result.blanks_ignored) }}</p>
    <AnswerAgain v-if="task.kind === 'import'" :task="task" />
    <template #actions>
      <ElButton tag="a" :href="router.resolve(taskPath(task)).href">
        {{ task.result?.failure_count ? taskWords.seeFailures : taskWords.details }}
      </ElButton>
      <UndoButton :task="task" />
    </template>
  </ToneNote>
</template>

<style scoped>
.last {
  padding: 14px 16px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
.last :deep(.words) {
  min-width: 0;
}
</style>
