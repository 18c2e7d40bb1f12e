<script setup lang="ts">
import { ElButton, ElFormItem, ElInput } from 'element-plus';
import { computed } from 'vue';
import type { ColumnSummary } from '#contract';
import { optionNames } from '../tasks/option-names.js';
import type { Choices } from './choices.js';
import { placeholderNames, t } from './words.js';

const props = defineProps<{ fileName: string; sheet: string; columns: ColumnSummary[]; choices: Choices }>();
const template = defineModel<string>({ required: true });

const example = computed(() => {
  const keys = props.columns.map(({ keys }) => keys.find(({ key }) => key)?.key ?? t.exampleKey);
  const values: Record<string, string> = {
    key: props.choices.rows_per_file ? '1' : keys.join('_') || t.exampleKey,
    file: props.fileName.replace(/\.[^.]*$/, ''),
    sheet: props.sheet,
    date: new Date().toISOString().slice(0, 10),
    index: '1',
  };
  const name = (template.value || '{key}').replace(
    /\{(key|file|sheet|date|index)\}/g,
    (_, part: string) => values[part],
  );
  const extension = /\.(xlsm|csv)$/i.exec(props.fileName)?.[0].toLowerCase() ?? '.xlsx';
  return props.choices.output === 'sheets' ? name : name + extension;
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
