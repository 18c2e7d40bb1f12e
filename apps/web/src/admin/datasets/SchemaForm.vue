<script setup lang="ts">
import { Plus } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, nextTick, reactive, ref, shallowRef, useTemplateRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { Dataset, DatasetRules, Proposal, TableSchema } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import TextField from '../../account/TextField.vue';
import { api } from '../../api/client.js';
import { isRefusal } from '../../api/problem.js';
import { useLoad } from '../../api/useLoad.js';
import { listDatasets } from '../../datasets/labels.js';
import UnsavedNote from '../../datasets/UnsavedNote.vue';
import { useUnsaved } from '../../datasets/useUnsaved.js';
import { language } from '../../i18n/language.js';
import { notify } from '../../ui/notices.js';
import { adminWords } from '../words.js';
import AccessFields from './AccessFields.vue';
import {
  blankDraft,
  type Draft,
  draftsOf,
  nameOf,
  retitle,
  schemaOf,
  type Titled,
  titleIn,
  titlesOf,
  withTitles,
} from './drafts.js';
import FieldRow from './FieldRow.vue';
import { mergedDrafts, schemaChanges } from './schema-changes.js';
import StaleNote from './StaleNote.vue';
import { labelOf, targetsIn } from './targets.js';
import { t } from './words.js';

/** The contract's own would bring zod into the page. */
const DATASET_CODE = /^[a-z0-9][a-z0-9_-]{0,54}$/;

/** With a `proposal` it creates a dataset; with a `version`, it changes the one that is named. */
const props = defineProps<{ name: string; schema: TableSchema; proposal?: Proposal; version?: string }>();

const router = useRouter();
const list = useTemplateRef('list');

/** What the edits were made on, and so the version that a save names, even if the page has loaded a later one. */
const base = shallowRef({ schema: props.schema, version: props.version });

const untouched = (schema: TableSchema): { name: string; titles: Titled; drafts: Draft[]; access: DatasetRules } => ({
  name: props.name,
  titles: titlesOf(schema, props.name),
  drafts: draftsOf(schema),
  access: { read: [], import: [] },
});
const form = reactive(untouched(props.schema));
const title = computed({
  get: () => titleIn(form.titles, language.value),
  set: (typed) => retitle(form.titles, language.value, typed),
});
const missed = ref<string[]>();

const spelled = (edits: object): string =>
  JSON.stringify(edits, (name, value: unknown) => (name === 'id' ? undefined : value));
const unsaved = useUnsaved(
  useRoute().fullPath,
  () => (spelled(form) === spelled(untouched(base.value.schema)) ? undefined : { base: base.value, form }),
  (kept) => {
    base.value = kept?.base ?? { schema: props.schema, version: props.version };
    Object.assign(form, kept?.form ?? untouched(props.schema));
    for (const draft of form.drafts) draft.id = blankDraft().id;
  },
);

const datasets = useLoad(listDatasets);
const targets = computed(() => [
  ...targetsIn('', t.thisDataset, form.drafts),
  ...(datasets.data ?? [])
    .filter(({ name }) => props.proposal || name !== props.name)
    .flatMap(({ name, title, schema }) => targetsIn(name, title, draftsOf(schema))),
]);

function warningFor({ key, source }: Draft): string | undefined {
  const alone = key && form.drafts.filter((draft) => draft.key).length === 1;
  return alone && source && props.proposal?.distinct.includes(source.name) === false ? t.keyRepeats : undefined;
}

async function addField(): Promise<void> {
  form.drafts.push(blankDraft());
  await nextTick();
  list.value?.lastElementChild?.querySelector('input')?.focus();
}

async function removeField(index: number): Promise<void> {
  form.drafts.splice(index, 1);
  await nextTick();
  const rows = [...(list.value?.querySelectorAll('[role=group]') ?? [])];
  (rows.at(index) ?? rows.at(-1))?.querySelector('input')?.focus();
}

async function takeInCurrent(): Promise<void> {
  const { body, version } = await api.getVersioned<Dataset>(`/datasets/${props.name}`);
  const { schema } = base.value;
  missed.value = schemaChanges(props.name, schema, body.schema);
  form.drafts = mergedDrafts(schema, form.drafts, body.schema);
  if (spelled(form.titles) === spelled(titlesOf(schema, props.name))) form.titles = titlesOf(body.schema, props.name);
  base.value = { schema: body.schema, version };
}

/** What the server would refuse in the words of a schema, in those of this form. */
function faultOf({ name, drafts }: typeof form): string | undefined {
  if (!DATASET_CODE.test(name)) return t.badName;
  const untitled = drafts.findIndex((draft) => labelOf(draft).trim() === '');
  if (untitled >= 0) return t.needsHeader(untitled + 1);
  const names = drafts.map(nameOf);
  const unmatched = drafts.find(({ referring }) =>
    referring.some((one, at) => !names.includes(one) || referring.indexOf(one) < at),
  );
  if (unmatched) return t.needsParts(labelOf(unmatched));
  return drafts.some(({ key }) => key) ? undefined : t.needsKey;
}

async function save(): Promise<void> {
  const fault = faultOf(form);
  if (fault) throw new Error(fault);
  const { name, titles, drafts, access } = form;
  const schema = withTitles(schemaOf(base.value.schema, drafts), titles);
  missed.value = undefined;
  try {
    const saved = await (props.proposal
      ? api.post<Dataset>('/admin/datasets', { name, schema, access })
      : api.put<Dataset>(`/admin/datasets/${name}`, schema, base.value.version));
    unsaved.forget();
    notify({ tone: 'success', title: t.saved(saved.title) });
    await router.push({ path: '/admin/datasets', state: { saved: name } });
  } catch (error) {
    if (!isRefusal(error, 'precondition_failed')) throw error;
    await takeInCurrent();
  }
}
</script>

<template>
  <SubmitForm :action="proposal ? t.create : adminWords.save" :send="save">
    <UnsavedNote :unsaved="unsaved" />
    <section class="card naming">
      <TextField
        v-model="title"
        :label="t.title"
        :hint="Object.keys(form.titles.translated).length > 0 ? t.titleInLanguage : t.titleHint"
        maxlength="200"
        :autofocus="Boolean(proposal)"
      />
      <TextField v-model="form.name" :label="t.name" :hint="t.nameHint" :disabled="!proposal" autocapitalize="none" />
    </section>
    <section class="card stack">
      <div>
        <h2>{{ t.fields }}</h2>
        <p class="soft">{{ t.keyNote }}</p>
      </div>
      <div ref="list" class="fields">
        <div class="heads soft small" aria-hidden="true">
          <span>{{ t.header }}</span><span>{{ t.column }}</span
          ><span class="type">{{ t.type }}</span>
        </div>
        <FieldRow
          v-for="(draft, index) in form.drafts"
          :key="draft.id"
          v-model="form.drafts[index]"
          :stored="!proposal && draft.source !== undefined"
          :samples="draft.source && proposal?.samples[draft.source.name]"
          :targets="targets"
          :drafts="form.drafts"
          :warning="warningFor(draft)"
          @remove="removeField(index)"
        />
      </div>
      <div>
        <ElButton :icon="Plus" @click="addField">{{ t.addField }}</ElButton>
      </div>
    </section>
    <section v-if="proposal" class="card stack">
      <h2>{{ t.access }}</h2>
      <AccessFields v-model="form.access" />
    </section>
    <StaleNote v-if="missed" :changes="missed" />
  </SubmitForm>
</template>

<style scoped>
.naming {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr));
  gap: 16px;
}
.fields {
  --field-columns: repeat(3, minmax(0, 1fr)) 256px;
}
.heads {
  display: grid;
  grid-template-columns: var(--field-columns);
  gap: 10px;
  padding-bottom: 6px;
  font-weight: 550;
}
@media (max-width: 860px) {
  .fields {
    --field-columns: repeat(2, minmax(0, 1fr));
  }
  .heads .type {
    display: none;
  }
}
</style>
