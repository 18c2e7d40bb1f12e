<script setup lang="ts">
import { ElFormItem, ElInput, ElOption, ElSelect } from 'element-plus';
import { computed, onBeforeUnmount, watch } from 'vue';
import type { ColumnSummary } from '#contract';
import { optionNames } from '../tasks/option-names.js';
import type { Asked } from './asked.js';
import { t } from './words.js';

const props = defineProps<{ columns: ColumnSummary[]; leftOut: string[]; required?: boolean }>();
const asked = defineModel<Asked>({ required: true });

const offered = computed(() => props.columns.filter(({ letter }) => !props.leftOut.includes(letter)));

function choose(values: string[]): void {
  asked.value = values.length > 0 ? { ...asked.value, fill_in: values } : { fill_in: null, due_date: null };
}

// Another sheet has other columns, and one that is left out cannot be filled in.
watch(offered, () => {
  const chosen = asked.value.fill_in ?? [];
  const remaining = chosen.filter((name) => offered.value.some(({ value }) => value === name));
  if (remaining.length < chosen.length) choose(remaining);
});
// What is no longer shown is no longer asked.
onBeforeUnmount(() => choose([]));
</script>

<template>
  <ElFormItem :label="t.fillIn">
    <ElSelect
      :model-value="asked.fill_in ?? []"
      multiple
      :placeholder="required ? t.chooseColumns : t.none"
      @update:model-value="choose"
    >
      <ElOption v-for="{ value, letter, title } in offered" :key="letter" :value="value" :label="title || letter" />
    </ElSelect>
  </ElFormItem>
  <template v-if="asked.fill_in">
    <p class="soft small">{{ t.fillInText }}</p>
    <ElFormItem :label="optionNames.due_date">
      <ElInput
        type="date"
        :model-value="asked.due_date ?? ''"
        @update:model-value="asked = { ...asked, due_date: $event || null }"
      />
    </ElFormItem>
  </template>
  <p v-else-if="required" class="soft small">{{ t.fillInNeeded }}</p>
</template>
