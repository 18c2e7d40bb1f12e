<script setup lang="ts">
import { computed } from 'vue';
import ChoiceForm from '../tasks/questions/ChoiceForm.vue';
import type { FormProps } from '../tasks/questions/form.js';
import { COLUMN_UNCHOSEN } from './choices.js';
import SplitEvidence from './SplitEvidence.vue';
import { t } from './words.js';

const props = defineProps<FormProps>();
const back = computed(() => {
  const { column, rows_per_file } = props.task.options;
  return column || rows_per_file ? { label: t.otherColumn, answer: COLUMN_UNCHOSEN } : undefined;
});
</script>

<template>
  <ChoiceForm v-bind="props" :back="back"><SplitEvidence :action="action" /></ChoiceForm>
</template>
