<script setup lang="ts">
import { ElInput, ElOption, ElSelect } from 'element-plus';
import { computed, useId, useTemplateRef } from 'vue';
import type { DatasetField, RecordValue } from '#contract';
import { formatValue } from '../value.js';
import { t } from './words.js';

const props = defineProps<{ field: DatasetField; isKey: boolean; isFixed: boolean; errors: string[] }>();
const value = defineModel<RecordValue>({ required: true });
const id = useId();
const box = useTemplateRef('box');

defineExpose({
  /** With its message in view. */
  focus(): void {
    document.getElementById(id)?.focus({ preventScroll: true });
    box.value?.scrollIntoView({ block: 'center' });
  },
  name: props.field.name,
});

const EXAMPLES: Partial<Record<DatasetField['type'], string>> = { date: '2021-03-04', datetime: '2021-03-04 15:30' };
const choices = computed(() => (props.field.type === 'boolean' ? [true, false] : props.field.choices));
/** A field of one line would drop the line breaks of a stored value. */
const hasLines = computed((had?: boolean) => had === true || String(value.value).includes('\n'));
</script>

<template>
  <div ref="box" class="field">
    <label :for="id">
      {{ field.label }}
      <span v-if="field.required" class="soft small">{{ isKey ? t.key : t.required }}</span>
    </label>
    <ElSelect
      v-if="choices && !isFixed"
      :id="id"
      :model-value="typeof value === 'number' ? String(value) : (value ?? undefined)"
      :clearable="!field.required"
      placeholder=""
      filterable
      @update:model-value="value = $event ?? null"
    >
      <ElOption v-for="choice in choices" :key="String(choice)" :value="choice" :label="formatValue(choice)" />
    </ElSelect>
    <ElInput
      v-else
      :id="id"
      :model-value="formatValue(value)"
      :type="hasLines ? 'textarea' : 'text'"
      :rows="4"
      :readonly="isFixed"
      :class="{ fixed: isFixed }"
      :placeholder="isFixed ? undefined : EXAMPLES[field.type]"
      :aria-invalid="errors.length > 0"
      :aria-describedby="`${id}-notes`"
      @update:model-value="value = $event"
    />
    <div :id="`${id}-notes`" class="small">
      <p v-for="error in errors" :key="error" class="error">{{ error }}</p>
      <p v-if="field.description && !isFixed" class="soft">{{ field.description }}</p>
    </div>
  </div>
</template>

<style scoped>
.field {
  display: grid;
  gap: 4px;
}
label {
  font-weight: 550;
}
label span {
  margin-left: 4px;
  font-weight: 400;
}
.fixed {
  --el-input-bg-color: var(--sunken);
}
.error {
  color: var(--danger);
}
</style>
