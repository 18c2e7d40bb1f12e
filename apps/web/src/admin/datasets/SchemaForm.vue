<script setup lang="ts">
import { Plus } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { nextTick, reactive, ref, useTemplateRef } from 'vue';
import { useRouter } from 'vue-router';
import type { Dataset, Proposal, TableSchema } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import TextField from '../../account/TextField.vue';
import { api } from '../../api/client.js';
import { listDatasets } from '../../datasets/labels.js';
import { notify } from '../../ui/notices.js';
import { adminWords } from '../words.js';
import { blankDraft, type Draft, draftsOf, schemaOf } from './drafts.js';
import FieldRow from './FieldRow.vue';
import { t } from './words.js';

/** With a `proposal` it creates a dataset; without, it changes the one that is named. */
const props = defineProps<{ name: string; schema: TableSchema; proposal?: Proposal }>();

const router = useRouter();
const list = useTemplateRef('list');
const naming = reactive({ name: props.name, title: props.schema.title ?? props.name });
const drafts = ref(draftsOf(props.schema));

function warningFor({ key, source }: Draft): string | undefined {
  const alone = key && drafts.value.filter((draft) => draft.key).length === 1;
  return alone && source && props.proposal?.distinct.includes(source.name) === false ? t.keyRepeats : undefined;
}

async function addField(): Promise<void> {
  drafts.value.push(blankDraft());
  await nextTick();
  list.value?.lastElementChild?.querySelector('input')?.focus();
}

async function save(): Promise<void> {
  const { name, title } = naming;
  if (!drafts.value.some(({ key }) => key)) throw new Error(t.needsKey);
  // The same request would otherwise change the dataset that has this name.
  if (props.proposal && (await listDatasets()).some((dataset) => dataset.name === name))
    throw new Error(t.nameTaken(name));
  const saved = await api.put<Dataset>(`/admin/datasets/${encodeURIComponent(name)}`, {
    ...schemaOf(props.schema, drafts.value),
    title,
  });
  notify({ tone: 'success', title: t.saved(saved.title) });
  await router.push('/admin/datasets');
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
          :warning="warningFor(draft)"
          @remove="drafts.splice(index, 1)"
        />
      </div>
      <div>
        <ElButton :icon="Plus" @click="addField">{{ t.addField }}</ElButton>
      </div>
    </section>
  </SubmitForm>
</template>

<style scoped>
.naming {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr));
  gap: 16px;
}
.fields {
  --field-columns: repeat(3, minmax(0, 1fr)) 220px;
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
