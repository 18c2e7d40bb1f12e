<script setup lang="ts">
import { ElButton, ElOption, ElRadio, ElRadioGroup, ElSelect } from 'element-plus';
import { reactive } from 'vue';
import type { AccountList, DatasetRules } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { common } from '../../ui/words.js';
import { adminWords } from '../words.js';
import { t } from './words.js';

const props = defineProps<{ dataset: string; rules: DatasetRules }>();
const emit = defineEmits<{ saved: []; cancel: [] }>();

const accounts = useLoad(() => api.get<AccountList>('/admin/accounts'));
const lists = reactive(
  (['read', 'import'] as const).map((action) => ({
    action,
    limited: props.rules[action] !== null,
    names: props.rules[action] ?? [],
  })),
);

async function save(): Promise<void> {
  const rules = Object.fromEntries(lists.map(({ action, limited, names }) => [action, limited ? names : null]));
  await api.put(`/admin/datasets/${props.dataset}/access`, rules);
  emit('saved');
}
</script>

<template>
  <SubmitForm :action="adminWords.save" :send="save">
    <div v-for="list in lists" :key="list.action" class="stack list">
      <h3>{{ t[list.action] }}</h3>
      <ElRadioGroup v-model="list.limited" :aria-label="t[list.action]">
        <ElRadio :value="false">{{ list.action === 'read' ? t.everyone : t.everyReader }}</ElRadio>
        <ElRadio :value="true">{{ t.chosen }}</ElRadio>
      </ElRadioGroup>
      <ElSelect
        v-if="list.limited"
        v-model="list.names"
        multiple
        filterable
        :reserve-keyword="false"
        :aria-label="t.people(t[list.action])"
        :placeholder="t.adminsOnly"
        :loading="accounts.loading"
      >
        <ElOption v-for="{ name } in accounts.data?.items" :key="name" :value="name" :label="name" />
      </ElSelect>
    </div>
    <p class="soft small">{{ t.accessNote }}</p>
    <template #beside
      ><ElButton @click="emit('cancel')">{{ common.cancel }}</ElButton></template
    >
  </SubmitForm>
</template>

<style scoped>
.list {
  gap: 4px;
}
</style>
