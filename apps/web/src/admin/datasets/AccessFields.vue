<script setup lang="ts">
import { ElOption, ElRadio, ElRadioGroup, ElSelect } from 'element-plus';
import { computed, reactive } from 'vue';
import type { AccountList, DatasetAction, DatasetRules } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import ToneNote from '../../ui/ToneNote.vue';
import { t } from './words.js';

type Circle = 'admins' | 'chosen' | 'everyone';
const ACTIONS = ['read', 'import'] as const;

const rules = defineModel<DatasetRules>({ required: true });
const accounts = useLoad(() => api.get<AccountList>('/admin/accounts'));
/** A list that is still empty stays open for choosing. */
const choosing = reactive({ read: false, import: false });

function circleOf(action: DatasetAction): Circle {
  const names = rules.value[action];
  if (!names) return 'everyone';
  return names.length > 0 || choosing[action] ? 'chosen' : 'admins';
}

function choose(action: DatasetAction, circle: unknown, names: string[] = []): void {
  choosing[action] = circle === 'chosen';
  rules.value = { ...rules.value, [action]: circle === 'everyone' ? null : names };
}

const importersWhoCannotRead = computed(() => {
  const { read, import: importers } = rules.value;
  const isAdmin = (name: string): boolean => accounts.data?.items.find((one) => one.name === name)?.role === 'admin';
  return (read && importers?.filter((name) => !read.includes(name) && !isAdmin(name))) ?? [];
});
</script>

<template>
  <div class="lists">
    <div v-for="action in ACTIONS" :key="action" class="stack list">
      <h3>{{ t[action] }}</h3>
      <ElRadioGroup
        :model-value="circleOf(action)"
        :aria-label="t[action]"
        @update:model-value="choose(action, $event)"
      >
        <ElRadio value="admins">{{ t.adminsOnly }}</ElRadio>
        <ElRadio value="everyone">{{ action === 'read' ? t.everyone : t.everyReader }}</ElRadio>
        <ElRadio value="chosen">{{ t.chosen }}</ElRadio>
      </ElRadioGroup>
      <ElSelect
        v-if="circleOf(action) === 'chosen'"
        :model-value="rules[action] ?? []"
        multiple
        filterable
        :reserve-keyword="false"
        :aria-label="t.people(t[action])"
        :placeholder="t.choosePeople"
        :loading="accounts.loading"
        @update:model-value="choose(action, 'chosen', $event)"
      >
        <ElOption v-for="{ name } in accounts.data?.items" :key="name" :value="name" :label="name" />
      </ElSelect>
    </div>
  </div>
  <ToneNote v-if="importersWhoCannotRead.length > 0" tone="warning" role="status">
    {{ t.cannotRead(importersWhoCannotRead.join(', ')) }}
  </ToneNote>
  <p class="soft small">{{ t.accessNote }}</p>
</template>

<style scoped>
.lists {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}
.list {
  gap: 4px;
}
.el-radio-group {
  flex-direction: column;
  align-items: start;
}
</style>
