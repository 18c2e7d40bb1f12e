<script setup lang="ts">
import { Download, RefreshRight } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { Task } from '#contract';
import { api, downloadUrl } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { formatMoment } from '../i18n/format.js';
import NextStep from '../start/NextStep.vue';
import { common } from '../ui/words.js';
import DeleteFilesButton from './DeleteFilesButton.vue';
import { hasFinished, STATUS_TONES } from './names.js';
import EarlierAnswers from './questions/EarlierAnswers.vue';
import TaskCounts from './TaskCounts.vue';
import TaskDetails from './TaskDetails.vue';
import { useSuccessor } from './useSuccessor.js';
import { t } from './words.js';

/** The same file would fail again. Failed rows have a retry of their own, which takes the corrections along. */
const NEEDS_CORRECTING = new Set<Task['error_code']>(['all_rows_failed', 'unreadable_file', 'no_data_rows']);

/** `sendRetry` is for a kind whose retry takes something along. */
const props = defineProps<{ task: Task; downloadLabel?: string; sendRetry?: () => Promise<void> }>();
defineSlots<{
  /** What the task made, for as long as it is kept. */
  default?: () => unknown;
  /** Beside its download and its retry. */
  actions?: () => unknown;
  /** The way back to its questions, where that takes more than a retry. */
  answers?: () => unknown;
}>();
const path = `/tasks/${props.task.task_id}/retry`;
const successor = useSuccessor(() => props.task);

const finished = computed(() => hasFinished(props.task));
const isOpen = computed(() => !finished.value && !props.task.expired && !props.task.withheld);
const retry = useLoad(async () => (isOpen.value ? api.get<{ obstacle: string | null }>(path) : { obstacle: null }));
const mayRetry = computed(() => isOpen.value && !retry.data?.obstacle);
const retriable = computed(() => mayRetry.value && !NEEDS_CORRECTING.has(props.task.error_code));
</script>

<template>
  <div class="stack">
    <div class="cluster spread verdict" :class="`tone-${task.withheld ? 'neutral' : STATUS_TONES[task.status]}`">
      <h2 :class="{ lengthy: !finished || task.withheld }">{{ task.message }}</h2>
      <div v-if="!task.expired && !task.withheld" class="cluster">
        <ElButton
          v-if="task.download_url"
          tag="a"
          type="primary"
          :icon="Download"
          :href="downloadUrl(task.download_url)"
          download
        >
          {{ downloadLabel ?? common.download }}
        </ElButton>
        <ElButton
          v-if="retriable"
          :icon="RefreshRight"
          :loading="successor.busy.value"
          @click="sendRetry ? sendRetry() : successor.start('retry')"
        >
          {{ t.retry }}
        </ElButton>
        <slot name="actions" />
      </div>
    </div>

    <p v-if="retry.data?.obstacle" class="soft">{{ retry.data.obstacle }}</p>
    <slot v-if="mayRetry || finished" name="answers">
      <EarlierAnswers
        v-if="mayRetry && !task.result?.success_count"
        :task="task"
        :busy="successor.busy.value"
        @change="successor.start('retry', { back_to: $event })"
      />
    </slot>
    <NextStep :task="task" />
    <TaskCounts :task="task" />
    <TaskDetails :details="task.details" />

    <p v-if="task.expired" class="soft small">{{ t.expired }}</p>
    <template v-else>
      <slot />
      <p v-if="task.expires_at" class="cluster soft small">
        {{ t.expires(formatMoment(task.expires_at)) }}
        <DeleteFilesButton :task="task" />
      </p>
    </template>
  </div>
</template>

<style scoped>
.verdict {
  padding: 16px 18px;
  border-radius: 10px;
  background: var(--tint);
}
h2 {
  flex: 1 1 280px;
}
.lengthy {
  font-size: 15px;
  font-weight: 500;
}
</style>
