<script setup lang="ts">
import { ElButton, ElFormItem, ElInput } from 'element-plus';
import { computed } from 'vue';
import type { ColumnSummary } from '#contract';
import { optionNames } from '../tasks/option-names.js';
import type { Choices } from './choices.js';
import { placeholderNames, t } from './words.js';

const props = defineProps<{ fileName: string; sheet: string; columns: ColumnSummary[]; choices: Choices }>();
const template = defineModel<string>({ required: true });

const partName = (pattern: string, values: Record<string, string>): string =>
  pattern
    .replace(/\.(xlsx|xlsm|csv)$/i, '')
    .replace(/\{(key|file|sheet|date|index)\}/gi, (_, name: string) => values[name.toLowerCase()])
    .replace(/[<>:"/\\|?*]/g, '_');

const example = computed(() => {
  const { fileName, sheet, columns, choices } = props;
  const keys = columns.map(({ keys }) => keys.find(({ key }) => key)?.key ?? t.exampleKey);
  const name = partName(template.value || '{key}', {
    key: choices.rows_per_file ? `1-${choices.rows_per_file}` : keys.join(' - ') || t.exampleKey,
    file: fileName.replace(/\.[^.]*$/, ''),
    sheet,
    date: new Date().toLocaleDateString('sv'), // Swedish is year-month-day
    index: '1'.padStart(String(columns.at(0)?.distinct ?? 1).length, '0'),
  });
  const extension = /\.(xlsm|csv)$/i.exec(fileName)?.[0].toLowerCase() ?? '.xlsx';
  return choices.output === 'sheets' ? name : name + extension;
});

function add(placeholder: string): void {
  template.value = [template.value, `{${placeholder}}`].filter(Boolean).join(' ');
}
</script>

<template>
  <div class="stack naming">
    <ElFormItem :label="choices.output === 'sheets' ? t.sheetNames : optionNames.name_template">
      <ElInput v-model="template" maxlength="200" placeholder="{key}" />
    </ElFormItem>
    <div class="cluster">
      <ElButton
        v-for="(name, placeholder) in placeholderNames"
        :key="placeholder"
        size="small"
        :aria-label="t.insert(name)"
        @click="add(placeholder)"
      >
        {{ name }}
      </ElButton>
    </div>
    <p class="soft small">{{ t.example(example) }}</p>
  </div>
</template>

<style scoped>
.naming {
  gap: 6px;
}
.cluster {
  gap: 4px;
}
.el-button {
  padding-inline: 8px;
}
</style>
