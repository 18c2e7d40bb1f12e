<script setup lang="ts">
import { computed, defineAsyncComponent } from 'vue';
import type { Task } from '#contract';
import { viewsOf } from '../kinds.js';
import { hasFinished } from '../tasks/names.js';
import { usePurpose } from './purposes.js';
import { sampleOf } from './samples/sample-tasks.js';
import StepNote from './StepNote.vue';
import { t } from './words.js';

const SampleStep = defineAsyncComponent(() => import('./samples/SampleStep.vue'));

/** Leads through a sample, and on from any task that has finished. */
const props = defineProps<{ task: Task }>();
const purpose = usePurpose();

const next = computed(() =>
  hasFinished(props.task) ? viewsOf(props.task).nextStep?.(props.task, purpose.value) : undefined,
);
const sample = computed(() => (hasFinished(props.task) || props.task.action ? sampleOf(props.task) : undefined));
</script>

<template>
  <template v-if="!task.expired && !task.withheld">
    <SampleStep v-if="sample" :task="task" :sample="sample" :usual="next" />
    <StepNote v-else-if="next" :label="t.next" :step="next" />
  </template>
</template>
