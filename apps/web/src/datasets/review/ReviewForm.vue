<script setup lang="ts">
import ChoiceForm from '../../tasks/questions/ChoiceForm.vue';
import type { FormProps } from '../../tasks/questions/form.js';
import TaskDetails from '../../tasks/TaskDetails.vue';
import ImportReview from './ImportReview.vue';
import { t } from '../words.js';

const props = defineProps<FormProps>();
</script>

<template>
  <ChoiceForm
    v-bind="props"
    :back="task.result?.total_count ? undefined : { label: t.matchColumns, answer: { show_mapping: true } }"
  >
    <ImportReview v-if="action.review" :key="task.attempt" :review="action.review" :task="task" />
    <TaskDetails :details="task.details" />
  </ChoiceForm>
</template>
