<script setup lang="ts">
import { ElCheckbox, ElFormItem, ElInputNumber, ElOption, ElRadio, ElRadioGroup, ElSelect } from 'element-plus';
import type { ColumnSummary, Preview, Task } from '#contract';
import type { Answer } from '../tasks/commands.js';
import { optionNames } from '../tasks/option-names.js';
import MoreOptions from '../ui/MoreOptions.vue';
import TableBounds from '../ui/sheet/TableBounds.vue';
import type { Choices } from './choices.js';
import NameTemplate from './NameTemplate.vue';
import { t } from './words.js';

defineProps<{ task: Task; preview: Preview; columns: ColumnSummary[]; allColumns: ColumnSummary[]; busy: boolean }>();
const emit = defineEmits<{ revise: [answer: Answer] }>();
const choices = defineModel<Choices>({ required: true });
</script>

<template>
  <!-- Not behind "More": nobody should find out afterwards that their other sheets were left out. -->
  <ElFormItem v-if="preview.sheets.length > 1" :label="optionNames.other_sheets">
    <ElSelect v-model="choices.other_sheets">
      <ElOption value="drop" :label="t.dropSheets" />
      <ElOption value="split" :label="t.splitSheets" :disabled="Boolean(choices.rows_per_file)" />
      <ElOption value="keep" :label="t.keepSheets" />
    </ElSelect>
  </ElFormItem>

  <MoreOptions :label="t.moreOptions">
    <ElFormItem :label="optionNames.output">
      <ElRadioGroup v-model="choices.output">
        <ElRadio value="files">{{ t.asFiles }}</ElRadio>
        <ElRadio value="sheets">{{ t.asSheets }}</ElRadio>
      </ElRadioGroup>
    </ElFormItem>
    <NameTemplate
      v-model:name="choices.name_template"
      v-model:folder="choices.folder_template"
      :all-columns="allColumns"
      :file-name="task.file_name ?? ''"
      :sheet="preview.sheet"
      :columns="columns"
      :choices="choices"
    />
    <ElFormItem :label="t.bySize">
      <ElInputNumber v-model="choices.rows_per_file" :min="1" :precision="0" :controls="false" align="left" />
    </ElFormItem>
    <TableBounds :options="task.options" :file-name="task.file_name" :busy="busy" @revise="emit('revise', $event)" />
    <ElCheckbox v-model="choices.footer" true-value="keep" false-value="drop">{{ t.keepFooter }}</ElCheckbox>
  </MoreOptions>
</template>
