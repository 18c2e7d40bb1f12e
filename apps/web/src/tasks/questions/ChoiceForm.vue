<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import ImportReview from '../../datasets/ImportReview.vue';
import { t as importWords } from '../../datasets/words.js';
import { COLUMN_UNCHOSEN } from '../../split/choices.js';
import SplitEvidence from '../../split/SplitEvidence.vue';
import SheetGrid from '../../ui/sheet/SheetGrid.vue';
import TaskDetails from '../TaskDetails.vue';
import type { FormEvents, FormProps } from './form.js';
import { t } from './words.js';

defineProps<FormProps>();
const emit = defineEmits<FormEvents>();
</script>

<template>
  <div class="stack">
    <ImportReview v-if="action.review" :review="action.review" :dataset="task.options.dataset" />
    <TaskDetails v-if="action.review" :details="task.details" />
    <SplitEvidence :action="action" />
    <div class="cluster choices">
      <ElButton
        v-for="{ value, label } in action.choices"
        :key="String(value)"
        :type="action.choices.length === 1 ? 'primary' : undefined"
        size="large"
        :disabled="busy"
        @click="emit('answer', { [action.option]: value })"
      >
        {{ label }}
      </ElButton>
      <ElButton
        v-if="task.options.column || task.options.rows_per_file"
        text
        :icon="ArrowLeft"
        :disabled="busy"
        @click="emit('answer', COLUMN_UNCHOSEN)"
      >
        {{ t.otherColumn }}
      </ElButton>
      <ElButton
        v-if="action.review && !task.result?.total_count"
        text
        :icon="ArrowLeft"
        :disabled="busy"
        @click="emit('answer', { show_mapping: true })"
      >
        {{ importWords.matchColumns }}
      </ElButton>
    </div>
    <SheetGrid v-if="action.preview" :preview="action.preview" />
  </div>
</template>

<style scoped>
.choices .el-button--large {
  height: auto;
  min-height: 44px;
  padding-block: 10px;
  font-size: 14px;
  line-height: 1.4;
  text-align: left;
  white-space: normal;
  overflow-wrap: anywhere;
}
</style>
