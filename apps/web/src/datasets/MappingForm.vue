<script setup lang="ts">
import { ElButton, ElForm, ElOption, ElSelect } from 'element-plus';
import { computed, ref, watch } from 'vue';
import type { ColumnSummary } from '#contract';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import MoreOptions from '../ui/MoreOptions.vue';
import SheetViewer from '../ui/sheet/SheetViewer.vue';
import TableBounds from '../ui/sheet/TableBounds.vue';
import ToneNote from '../ui/ToneNote.vue';
import { common } from '../ui/words.js';
import { fieldLabel } from './labels.js';
import { t } from './words.js';

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const fields = computed(() =>
  props.action.fields!.map((field) => ({ ...field, label: fieldLabel(props.task.options.dataset, field) })),
);
const columns = computed(() => props.action.columns!);

/** A column's `value` by field name. It starts afresh only when the columns or the server's matches change. */
const mapping = ref<Record<string, string | undefined>>({});
watch(
  () => JSON.stringify([props.action.fields?.map(({ column }) => column), columns.value.map(({ value }) => value)]),
  () => (mapping.value = Object.fromEntries(fields.value.map(({ name, column }) => [name, column ?? undefined]))),
  { immediate: true },
);

// After a step back, the person's own matches count before the server's.
for (const [name, column] of Object.entries(props.action.last_answer?.mapping ?? {}))
  mapping.value[name] = columns.value.find(({ value }) => value === column)?.value;

const samplesOf = (column?: ColumnSummary): string =>
  (column?.keys ?? [])
    .flatMap(({ key }) => key || [])
    .slice(0, 3)
    .join(' · ');

/** A column feeds one field, so choosing it here takes it from any other. */
function release(column: string | undefined, keeper: string): void {
  for (const { name } of fields.value) {
    if (name !== keeper && mapping.value[name] === column) mapping.value[name] = undefined;
  }
}

const missing = computed(() => fields.value.filter(({ name, required }) => required && !mapping.value[name]));

const leftOut = computed(() =>
  columns.value.filter((column) => samplesOf(column) && !Object.values(mapping.value).includes(column.value)),
);

function submit(): void {
  const chosen = Object.fromEntries(fields.value.map(({ name }) => [name, mapping.value[name] ?? null]));
  emit('answer', { mapping: chosen, ...(props.task.options.show_mapping === true && { show_mapping: null }) });
}
</script>

<template>
  <ElForm class="stack" label-position="top" @submit.prevent="submit">
    <div>
      <div class="match soft small heads" aria-hidden="true">
        <span>{{ t.field }}</span>
        <span>{{ t.columnInFile }}</span>
        <span>{{ t.samples }}</span>
      </div>
      <div v-for="field in fields" :key="field.name" class="match" :class="{ needed: missing.includes(field) }">
        <span>
          {{ field.label }} <span v-if="field.required" class="small mark">{{ t.required }}</span>
        </span>
        <ElSelect
          v-model="mapping[field.name]"
          :aria-label="field.label"
          :placeholder="field.required ? t.chooseColumn : t.notImported"
          :clearable="!field.required"
          @change="release($event, field.name)"
        >
          <ElOption
            v-for="column in columns"
            :key="column.letter"
            :value="column.value"
            :label="`${column.letter} · ${column.title}`"
          >
            <div class="clipped option">
              {{ column.letter }} · {{ column.title }} <span class="soft small">{{ samplesOf(column) }}</span>
            </div>
          </ElOption>
        </ElSelect>
        <span class="clipped soft small">{{
          samplesOf(columns.find(({ value }) => value === mapping[field.name]))
        }}</span>
      </div>
    </div>

    <ToneNote v-if="leftOut.length > 0" tone="warning">
      {{ t.leftOut(leftOut.map(({ title, letter }) => title || letter)) }}
    </ToneNote>

    <MoreOptions v-if="action.preview" :label="t.showSheet">
      <SheetViewer :preview="action.preview" :busy="busy" @revise="emit('revise', { ...$event, mapping: null })" />
      <div class="bounds">
        <TableBounds
          :options="task.options"
          :file-name="task.file_name"
          :busy="busy"
          @revise="emit('revise', $event)"
        />
      </div>
    </MoreOptions>

    <div class="cluster">
      <ElButton type="primary" size="large" native-type="submit" :disabled="missing.length > 0">
        {{ common.continue }}
      </ElButton>
      <span v-if="missing.length > 0" class="soft small">{{ t.stillNeeded(missing.map(({ label }) => label)) }}</span>
    </div>
  </ElForm>
</template>

<style scoped>
.match {
  display: grid;
  grid-template-columns: 220px 280px minmax(0, 1fr);
  align-items: center;
  gap: 4px 20px;
  padding: 7px 12px;
  border-bottom: 1px solid var(--line);
}
.needed {
  background: var(--warning-tint);
}
.mark {
  margin-left: 4px;
  color: var(--warning);
}
.option {
  max-width: min(440px, 70vw);
}
.option span {
  margin-left: 8px;
  font-weight: 400;
}
.bounds {
  max-width: 320px;
}
@media (max-width: 760px) {
  .match {
    grid-template-columns: minmax(0, 1fr);
  }
  .heads {
    display: none;
  }
}
</style>
