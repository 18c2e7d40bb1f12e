<script setup lang="ts">
import { ElFormItem, ElOption, ElSelect } from 'element-plus';
import { encodingName, ENCODINGS, type TableOptions } from '#contract';
import { language } from '../../i18n/language.js';
import { optionNames } from '../../tasks/option-names.js';
import SlipNote from '../../tasks/questions/SlipNote.vue';
import RowField from './RowField.vue';
import { t } from './words.js';

const ROW_OPTIONS = ['first_row', 'last_row'] as const;

/** Overrides for what the server detects about a table. Each change asks for a new preview. */
defineProps<{ options: TableOptions; fileName: string | null; busy: boolean }>();
const emit = defineEmits<{ revise: [options: Record<string, unknown>] }>();
</script>

<template>
  <div class="pair">
    <ElFormItem v-for="option in ROW_OPTIONS" :key="option" :label="optionNames[option]">
      <RowField
        :row="options[option]"
        :busy="busy"
        :placeholder="t.automatic"
        @change="emit('revise', { [option]: $event })"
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
      <ElOption
        v-for="encoding in Object.keys(ENCODINGS)"
        :key="encoding"
        :value="encoding"
        :label="encodingName(encoding)[language]"
      />
    </ElSelect>
  </ElFormItem>
  <SlipNote :fields="[...ROW_OPTIONS, 'encoding']" />
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
</style>
