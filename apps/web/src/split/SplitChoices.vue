<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import ChoiceForm from '../tasks/questions/ChoiceForm.vue';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import { COLUMN_UNCHOSEN } from './choices.js';
import SplitEvidence from './SplitEvidence.vue';
import { t } from './words.js';

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();
</script>

<template>
  <ChoiceForm v-bind="props" @answer="emit('answer', $event)">
    <SplitEvidence :action="action" />
    <template #back>
      <ElButton
        v-if="task.options.column || task.options.rows_per_file"
        text
        :icon="ArrowLeft"
        :disabled="busy"
        @click="emit('answer', COLUMN_UNCHOSEN)"
      >
        {{ t.otherColumn }}
      </ElButton>
    </template>
  </ChoiceForm>
</template>
