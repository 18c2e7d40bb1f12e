<script setup lang="ts">
import { ElFormItem, ElInputNumber, ElOption, ElSelect } from 'element-plus';
import { ENCODINGS, type TableOptions } from '#contract';
import { optionNames } from '../../tasks/option-names.js';
import { t } from './words.js';

const ROW_OPTIONS = ['first_row', 'last_row'] as const;

/** Overrides for what the server detects about a table. Each change asks for a new preview. */
defineProps<{ options: TableOptions; fileName: string | null }>();
const emit = defineEmits<{ revise: [options: Record<string, unknown>] }>();
</script>

<template>
  <div class="pair" @keydown.enter.prevent>
    <ElFormItem v-for="option in ROW_OPTIONS" :key="option" :label="optionNames[option]">
      <ElInputNumber
        :model-value="options[option]"
        :min="1"
        :precision="0"
        :controls="false"
        :placeholder="t.automatic"
        align="left"
        @change="emit('revise', { [option]: $event ?? null })"
      />
    </ElFormItem>
  </div>
  <ElFormItem v-if="/\.(csv|tsv|txt)$/i.test(fileName ?? '')" :label="optionNames.encoding">
    <ElSelect
      :model-value="options.encoding"
      :placeholder="t.automatic"
      clearable
      @change="emit('revise', { encoding: $event ?? null })"
    >
      <ElOption v-for="(label, encoding) in ENCODINGS" :key="encoding" :value="encoding" :label="label" />
    </ElSelect>
  </ElFormItem>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
.el-input-number {
  width: 100%;
}
</style>
