<script setup lang="ts">
import { computed } from 'vue';
import { figure, type Task } from '#contract';
import { amounts, formatBytes, formatDuration } from '../i18n/format.js';
import ProgressBar from '../ui/ProgressBar.vue';
import { percentOf } from './names.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();

const percent = computed(() => percentOf(props.task));
const numbers = computed(() => {
  const { done, total, unit, eta_seconds } = props.task;
  if (percent.value === undefined || !unit) return undefined;
  const count =
    unit === 'bytes'
      ? t.progress(formatBytes(done), formatBytes(total))
      : t.progress(figure(done), amounts[unit](total));
  return eta_seconds ? `${count} · ${t.timeLeft(formatDuration(eta_seconds))}` : count;
});
</script>

<template>
  <div class="stack progress">
    <div class="cluster spread">
      <p class="clipped phase">{{ task.phase }}</p>
      <span v-if="numbers" class="soft small figures">{{ numbers }}</span>
    </div>
    <!-- A new step starts a new bar, so that no bar is seen to run backwards. -->
    <ProgressBar :key="`${task.attempt} ${task.step}`" :label="task.phase" :percent="percent" />
  </div>
</template>

<style scoped>
.progress {
  gap: 10px;
}
.cluster {
  row-gap: 0;
}
.phase {
  flex: 1 1 240px;
  font-weight: 550;
}
@media (max-width: 640px) {
  .phase {
    white-space: normal;
  }
}
</style>
