<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import type { Dataset, DatasetRecord } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { formatMoment } from '../../i18n/format.js';
import LoadState from '../../ui/LoadState.vue';
import { notify } from '../../ui/notices.js';
import PageHeading from '../../ui/PageHeading.vue';
import { recordName } from '../value.js';
import RecordForm from './RecordForm.vue';
import RecordHistory from './RecordHistory.vue';
import { t } from './words.js';

/** Without an `address` it adds a record. */
const props = defineProps<{ name: string; address?: string }>();
const router = useRouter();

const home = `/datasets/${encodeURIComponent(props.name)}`;
const path = `${home}/records${props.address === undefined ? '' : `/${encodeURIComponent(props.address)}`}`;
const page = useLoad(async () => {
  const [dataset, stored] = await Promise.all([
    api.get<Dataset>(home),
    props.address === undefined ? undefined : api.getVersioned<DatasetRecord>(path),
  ]);
  return { dataset, stored };
});

/** The list is returned to as it was left, with its search. */
const cameFrom = String(router.options.history.state.back);
const list = cameFrom.startsWith(`${home}?`) ? cameFrom : home;

const stampsOf = ({ created_at, created_by, updated_at, updated_by }: DatasetRecord): string =>
  t.stamps(`${formatMoment(created_at)} · ${created_by}`, `${formatMoment(updated_at)} · ${updated_by}`);

const saves = ref(0);
async function showSaved({ _key: address }: DatasetRecord): Promise<void> {
  notify({ tone: 'success', title: t.saved });
  if (props.address === undefined)
    return void (await router.replace({ name: 'record', params: { name: props.name, address } }));
  await page.reload();
  saves.value++;
}
</script>

<template>
  <LoadState v-slot="{ data: { dataset, stored } }" :load="page">
    <PageHeading
      :title="stored ? recordName(dataset, stored.body) : t.add"
      :lead="stored && stampsOf(stored.body)"
      :back="{ to: list, label: dataset.title }"
    />
    <div class="pair">
      <section class="card">
        <RecordForm
          :key="saves"
          :dataset="dataset"
          :path="path"
          :stored="stored"
          @saved="showSaved"
          @overtaken="page.reload"
        />
      </section>
      <RecordHistory v-if="stored" :key="stored.version" :dataset="dataset" :path="path" />
    </div>
  </LoadState>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(380px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}
</style>
