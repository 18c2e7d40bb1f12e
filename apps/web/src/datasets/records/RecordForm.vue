<script setup lang="ts">
import { computed, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type {
  Dataset,
  DatasetField,
  DatasetRecord,
  FieldError,
  RecordEvent,
  RecordValue,
  RecordValues,
} from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import { api, type Versioned } from '../../api/client.js';
import { ApiError, isRefusal } from '../../api/problem.js';
import ToneNote from '../../ui/ToneNote.vue';
import UnsavedNote from '../UnsavedNote.vue';
import { useUnsaved } from '../useUnsaved.js';
import { formatValue } from '../value.js';
import ChangedValues from './ChangedValues.vue';
import RecordField from './RecordField.vue';
import { t } from './words.js';

/** Without `stored` it adds a record. */
const props = defineProps<{ dataset: Dataset; path: string; stored?: Versioned<DatasetRecord> }>();
const emit = defineEmits<{ saved: [record: DatasetRecord]; overtaken: [] }>();

/** What the edits were made on, and so the version that a save names, even if the page has loaded a later one. */
const base = shallowRef(props.stored);
const typed = reactive(Object.create(null) as RecordValues);
const errors = ref<FieldError[]>([]);
const missed = shallowRef<{ by: string; fields: RecordEvent['fields'] }>();

function storedIn({ name, type }: DatasetField): RecordValue {
  const value = base.value?.body[name] ?? null;
  return type === 'datetime' ? formatValue(value, type) : value;
}
const edits = computed(() => {
  const edited = props.dataset.fields.filter(
    (field) => field.name in typed && formatValue(typed[field.name]) !== formatValue(storedIn(field)),
  );
  return Object.fromEntries(edited.map(({ name }) => [name, typed[name]]));
});

const unsaved = useUnsaved(
  props.path,
  () => (Object.keys(edits.value).length > 0 ? { base: base.value, typed: edits.value } : undefined),
  (kept) => {
    base.value = kept?.base ?? props.stored;
    for (const name of Object.keys(typed)) delete typed[name];
    Object.assign(typed, kept?.typed);
  },
);

const errorsOf = (name: string | null): string[] =>
  errors.value.flatMap(({ field, message }) => (field === name ? message : []));

const inputs = useTemplateRef('inputs');
watch(errors, () => inputs.value?.find((input) => input && errorsOf(input.name).length > 0)?.focus(), {
  flush: 'post',
});

async function takeInCurrent(before: DatasetRecord): Promise<void> {
  for (const name of Object.keys(typed)) if (!(name in edits.value)) delete typed[name];
  const { body } = (base.value = await api.getVersioned<DatasetRecord>(props.path));
  const fields = props.dataset.fields.map(({ name }) => ({ name, old: before[name], new: body[name] }));
  missed.value = { by: body.updated_by, fields: fields.filter((field) => field.old !== field.new) };
  emit('overtaken');
}

async function save(): Promise<void> {
  [errors.value, missed.value] = [[], undefined];
  try {
    const { path } = props;
    const saved = await (base.value
      ? api.patch<DatasetRecord>(path, edits.value, base.value.version)
      : api.post<DatasetRecord>(path, edits.value));
    unsaved.forget();
    emit('saved', saved);
  } catch (error) {
    if (base.value && isRefusal(error, 'precondition_failed')) return takeInCurrent(base.value.body);
    if (error instanceof ApiError) errors.value = error.errors;
    throw error;
  }
}
</script>

<template>
  <component
    :is="dataset.can_import ? SubmitForm : 'div'"
    v-bind="dataset.can_import ? { action: base ? t.save : t.addAction, send: save } : { class: 'stack' }"
  >
    <UnsavedNote :unsaved="unsaved" />
    <RecordField
      v-for="field in dataset.fields"
      :key="field.name"
      ref="inputs"
      :model-value="typed[field.name] !== undefined ? typed[field.name] : storedIn(field)"
      :field="field"
      :is-key="dataset.key.includes(field.name)"
      :is-fixed="!dataset.can_import || (base !== undefined && dataset.key.includes(field.name))"
      :errors="errorsOf(field.name)"
      @update:model-value="typed[field.name] = $event"
    />
    <ToneNote v-for="error in errorsOf(null)" :key="error" tone="danger">{{ error }}</ToneNote>
    <ToneNote v-if="missed" tone="warning" role="alert">
      <h3>{{ t.stale(missed.by) }}</h3>
      <ChangedValues :dataset="dataset" :fields="missed.fields" />
      <p>{{ t.staleAdvice }}</p>
    </ToneNote>
  </component>
</template>
