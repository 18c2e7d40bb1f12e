<script setup lang="ts">
import { ElButton } from 'element-plus';
import type { Task } from '#contract';
import { optionName, optionValue } from '../option-names.js';
import { t } from './words.js';

const props = defineProps<{ task: Task; busy: boolean }>();
const emit = defineEmits<{ change: [index: number] }>();

const lineOf = ({ option, choice }: Task['answers'][number]): string =>
  t.answered(optionName(option), choice ?? optionValue(option, props.task.options[option], props.task.options.dataset));
</script>

<template>
  <ul v-if="task.answers.length > 0" class="bare-list small" :aria-label="t.yourAnswers">
    <li v-for="(answered, index) in task.answers" :key="index">
      <span class="clipped soft" :title="answered.prompt">{{ lineOf(answered) }}</span>
      <ElButton
        link
        type="primary"
        :disabled="busy"
        :aria-label="t.changeAnswer(optionName(answered.option))"
        @click="emit('change', index)"
      >
        {{ t.change }}
      </ElButton>
    </li>
  </ul>
</template>

<style scoped>
li {
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 26px;
}
.el-button {
  flex: none;
  font-size: inherit;
}
</style>
