<script setup lang="ts">
import { ElButton, ElFormItem, ElInput, ElOption, ElSelect } from 'element-plus';
import { computed, ref } from 'vue';
import type { ColumnSummary } from '#contract';
import { optionNames } from '../tasks/option-names.js';
import ToneNote from '../ui/ToneNote.vue';
import type { Choices } from './choices.js';
import { placeholderNames, t } from './words.js';

const PLACEHOLDER = /\{([^{}]+)\}/g;

const props = defineProps<{
  fileName: string;
  sheet: string;
  /** Those to split by. */
  columns: ColumnSummary[];
  allColumns: ColumnSummary[];
  choices: Choices;
}>();
const name = defineModel<string>('name', { required: true });
const folder = defineModel<string>('folder', { required: true });
const asFiles = computed(() => props.choices.output === 'files');

const exampleOf = ({ keys }: ColumnSummary): string => keys.find(({ key }) => key)?.key ?? t.exampleKey;

/** By placeholder, in lower case. */
const examples = computed(() => {
  const { fileName, sheet, columns, allColumns, choices } = props;
  const builtIns = {
    key: choices.rows_per_file ? `1-${choices.rows_per_file}` : columns.map(exampleOf).join(' - ') || t.exampleKey,
    file: fileName.replace(/\.[^.]*$/, ''),
    sheet,
    date: new Date().toLocaleDateString('sv'), // Swedish is year-month-day
    index: '1'.padStart(String(columns.at(0)?.distinct ?? 1).length, '0'),
  };
  const ofColumns = allColumns.flatMap((column) =>
    [column.letter, `$${column.letter}`, column.value].map(
      (title) => [title.toLowerCase(), exampleOf(column)] as const,
    ),
  );
  return new Map([...ofColumns, ...Object.entries(builtIns)]);
});
const valueOf = (placeholder: string): string | undefined => examples.value.get(placeholder.trim().toLowerCase());

const unknown = computed(
  () =>
    [...`${name.value} ${folder.value}`.matchAll(PLACEHOLDER)].find(([, inner]) => valueOf(inner) === undefined)?.[0],
);

const filled = (template: string): string =>
  template.replace(PLACEHOLDER, (_, inner: string) => valueOf(inner) ?? '').replace(/[<>:"/\\|?*]/g, '_');

const example = computed(() => {
  const own = filled((name.value || '{key}').replace(/\.(xlsx|xlsm|csv)$/i, ''));
  const folders = folder.value.match(/(?:\{[^{}]+\}|[^/\\])+/g) ?? [];
  const extension = /\.(xlsm|csv)$/i.exec(props.fileName)?.[0].toLowerCase() ?? '.xlsx';
  return asFiles.value ? [...folders.map(filled), own + extension].join('/') : own;
});

const isInFolder = ref(false);

function add(placeholder: string): void {
  const [template, between] = isInFolder.value && asFiles.value ? [folder, '/'] : [name, ' '];
  template.value = [template.value, `{${placeholder}}`].filter(Boolean).join(between);
}
</script>

<template>
  <div class="stack naming">
    <ElFormItem :label="asFiles ? optionNames.name_template : t.sheetNames">
      <ElInput v-model="name" maxlength="200" placeholder="{key}" @focus="isInFolder = false" />
    </ElFormItem>
    <ElFormItem v-if="asFiles" :label="optionNames.folder_template">
      <ElInput v-model="folder" maxlength="200" :placeholder="t.noFolders" @focus="isInFolder = true" />
    </ElFormItem>
    <div class="cluster">
      <ElButton
        v-for="(label, placeholder) in placeholderNames"
        :key="placeholder"
        size="small"
        :aria-label="t.insert(label)"
        @click="add(placeholder)"
      >
        {{ label }}
      </ElButton>
      <ElSelect size="small" :placeholder="t.aColumn" :aria-label="t.insert(t.aColumn)" @change="add">
        <ElOption
          v-for="{ value, letter, title } in allColumns"
          :key="letter"
          :value="value"
          :label="title || letter"
        />
      </ElSelect>
    </div>
    <ToneNote v-if="unknown" tone="warning" class="small">{{ t.unknownPlaceholder(unknown) }}</ToneNote>
    <p v-else class="soft small">{{ t.example(example) }}</p>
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
.el-select {
  width: 110px;
}
</style>
