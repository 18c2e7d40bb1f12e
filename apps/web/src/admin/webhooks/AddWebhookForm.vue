<script setup lang="ts">
import { ElButton, ElOption, ElSelect } from 'element-plus';
import { computed, reactive, ref, useId } from 'vue';
import type { AddedWebhook } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import TextField from '../../account/TextField.vue';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { listDatasets } from '../../datasets/labels.js';
import { kindNames, statusNames } from '../../tasks/names.js';
import { common } from '../../ui/words.js';
import { t } from './words.js';

const emit = defineEmits<{ added: [webhook: AddedWebhook]; cancel: [] }>();
const id = useId();
const url = ref('');
const datasets = useLoad(listDatasets);
const chosen = reactive({ kinds: [] as string[], datasets: [] as string[], statuses: [] as string[] });

const choices = computed((): Record<keyof typeof chosen, Record<string, string>> => {
  const { queued: _queued, running: _running, ...statuses } = statusNames;
  return {
    kinds: kindNames,
    datasets: Object.fromEntries((datasets.data ?? []).map(({ name, title }) => [name, title])),
    statuses,
  };
});

async function add(): Promise<void> {
  const filters = Object.entries(chosen).filter(([, some]) => some.length > 0);
  emit(
    'added',
    await api.post<AddedWebhook>('/admin/webhooks', { url: url.value.trim(), ...Object.fromEntries(filters) }),
  );
}
</script>

<template>
  <SubmitForm :action="t.addAction" :send="add">
    <TextField v-model="url" :label="t.url" type="url" placeholder="https://" maxlength="2000" />
    <div v-for="(labels, filter) in choices" :key="filter" class="filter">
      <label :for="`${id}-${filter}`">{{ t[filter] }}</label>
      <ElSelect :id="`${id}-${filter}`" v-model="chosen[filter]" multiple :placeholder="t.all">
        <ElOption v-for="(label, value) in labels" :key="value" :value="value" :label="label" />
      </ElSelect>
    </div>
    <template #beside
      ><ElButton @click="emit('cancel')">{{ common.cancel }}</ElButton></template
    >
  </SubmitForm>
</template>

<style scoped>
.filter {
  display: grid;
  gap: 6px;
}
label {
  font-weight: 550;
}
</style>
