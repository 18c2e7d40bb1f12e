<script setup lang="ts">
import { Plus } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, nextTick, reactive, ref, useTemplateRef } from 'vue';
import { useRouter } from 'vue-router';
import type { Dataset, DatasetRules, Proposal, TableSchema } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import TextField from '../../account/TextField.vue';
import { api } from '../../api/client.js';
import { isRefusal } from '../../api/problem.js';
import { useLoad } from '../../api/useLoad.js';
import { listDatasets } from '../../datasets/labels.js';
import { notify } from '../../ui/notices.js';
import { adminWords } from '../words.js';
import AccessFields from './AccessFields.vue';
import { blankDraft, type Draft, draftsOf, nameOf, referenceTo, schemaOf } from './drafts.js';
import FieldRow from './FieldRow.vue';
import { mergedDrafts, schemaChanges } from './schema-changes.js';
import StaleNote from './StaleNote.vue';
import { t } from './words.js';

/** With a `proposal` it creates a dataset; with a `version`, it changes the one that is named. */
const props = defineProps<{ name: string; schema: TableSchema; proposal?: Proposal; version?: string }>();

const router = useRouter();
const list = useTemplateRef('list');
const titleOf = ({ title }: TableSchema): string => title ?? props.name;

/** What the edits were made on, and so the version that a save names, even if the page has loaded a later one. */
let base = { schema: props.schema, version: props.version };
const naming = reactive({ name: props.name, title: titleOf(base.schema) });
const drafts = ref(draftsOf(base.schema));
const access = ref<DatasetRules>({ read: [], import: [] });
const missed = ref<string[]>();

const datasets = useLoad(listDatasets);

/** What a field can refer to: a key of one field, or a unique field. */
const targets = computed(() => {
  const others = (datasets.data ?? []).filter(({ name }) => props.proposal || name !== props.name);
  const all = [
    { name: '', title: t.thisDataset, fields: drafts.value },
    ...others.map(({ name, title, schema }) => ({ name, title, fields: draftsOf(schema) })),
  ];
  return Object.fromEntries(
    all.flatMap(({ name, title, fields }) => {
      const keys = fields.filter(({ key }) => key);
      const unique = fields.filter((field) => (field.key && keys.length === 1) || field.source?.constraints?.unique);
      return unique.map((field) => [referenceTo(name, nameOf(field)), `${title} · ${field.title}`]);
    }),
  );
});

function warningFor({ key, source }: Draft): string | undefined {
  const alone = key && drafts.value.filter((draft) => draft.key).length === 1;
  return alone && source && props.proposal?.distinct.includes(source.name) === false ? t.keyRepeats : undefined;
}

async function addField(): Promise<void> {
  drafts.value.push(blankDraft());
  await nextTick();
  list.value?.lastElementChild?.querySelector('input')?.focus();
}

async function takeInCurrent(): Promise<void> {
  const { body, version } = await api.getVersioned<Dataset>(`/datasets/${props.name}`);
  missed.value = schemaChanges(props.name, base.schema, body.schema);
  drafts.value = mergedDrafts(base.schema, drafts.value, body.schema);
  if (naming.title === titleOf(base.schema)) naming.title = titleOf(body.schema);
  base = { schema: body.schema, version };
}

async function save(): Promise<void> {
  const { name, title } = naming;
  if (!drafts.value.some(({ key }) => key)) throw new Error(t.needsKey);
  const schema = { ...schemaOf(base.schema, drafts.value), title };
  missed.value = undefined;
  try {
    const saved = await (props.proposal
      ? api.post<Dataset>('/admin/datasets', { name, schema, access: access.value })
      : api.put<Dataset>(`/admin/datasets/${name}`, schema, base.version));
    notify({ tone: 'success', title: t.saved(saved.title) });
    await router.push('/admin/datasets');
  } catch (error) {
    if (!isRefusal(error, 'precondition_failed')) throw error;
    await takeInCurrent();
  }
}
</script>

<template>
  <SubmitForm :action="proposal ? t.create : adminWords.save" :send="save">
    <section class="card naming">
      <TextField v-model="naming.title" :label="t.title" :hint="t.titleHint" maxlength="200" />
      <TextField v-model="naming.name" :label="t.name" :hint="t.nameHint" :disabled="!proposal" autocapitalize="none" />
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
          v-for="(draft, index) in drafts"
          :key="draft.id"
          v-model="drafts[index]"
          :stored="!proposal && draft.source !== undefined"
          :samples="draft.source && proposal?.samples[draft.source.name]"
          :targets="targets"
          :warning="warningFor(draft)"
          @remove="drafts.splice(index, 1)"
        />
      </div>
      <div>
        <ElButton :icon="Plus" @click="addField">{{ t.addField }}</ElButton>
      </div>
    </section>
    <section v-if="proposal" class="card stack">
      <h2>{{ t.access }}</h2>
      <AccessFields v-model="access" />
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
