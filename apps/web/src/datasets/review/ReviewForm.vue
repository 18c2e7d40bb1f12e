<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import ChoiceForm from '../../tasks/questions/ChoiceForm.vue';
import type { FormEvents, FormProps } from '../../tasks/questions/form.js';
import TaskDetails from '../../tasks/TaskDetails.vue';
import ImportReview from './ImportReview.vue';
import { t } from '../words.js';

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();
</script>

<template>
  <ChoiceForm v-bind="props" @answer="emit('answer', $event)">
    <ImportReview v-if="action.review" :key="task.attempt" :review="action.review" :task="task" />
    <TaskDetails :details="task.details" />
    <template #back>
      <ElButton
        v-if="!task.result?.total_count"
        text
        :icon="ArrowLeft"
        :disabled="busy"
        @click="emit('answer', { show_mapping: true })"
      >
        {{ t.matchColumns }}
      </ElButton>
    </template>
  </ChoiceForm>
</template>
