<script setup lang="ts">
import { Plus, Search } from '@element-plus/icons-vue';
import { ElButton, ElDialog } from 'element-plus';
import { computed, ref, useTemplateRef } from 'vue';
import type { AccountList } from '#contract';
import SecretBox from '../../account/SecretBox.vue';
import { roleNames } from '../../account/words.js';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { useMe } from '../../api/useMe.js';
import { formatMoment } from '../../i18n/format.js';
import DataTable from '../../ui/DataTable.vue';
import EmptyState from '../../ui/EmptyState.vue';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import SearchBox from '../../ui/SearchBox.vue';
import { common } from '../../ui/words.js';
import { sections } from '../words.js';
import AccountActions from './AccountActions.vue';
import AddAccountForm from './AddAccountForm.vue';
import { t } from './words.js';

const { me } = useMe();
const accounts = useLoad(() => api.get<AccountList>('/admin/accounts'));
const sought = ref('');
const rows = computed(
  () => accounts.data?.items.filter(({ name }) => name.toLowerCase().includes(sought.value.toLowerCase())) ?? [],
);
const columns = computed(() => [
  { name: 'name', title: t.name },
  { name: 'role', title: t.role },
  { name: 'seen', title: t.lastSeen, wideOnly: true },
  { name: 'actions', title: common.actions, end: true },
]);

/** The dialog adds an account, or shows a password that was just made. */
const open = ref(false);
const given = ref<{ name: string; password: string }>();
const body = useTemplateRef('body');
const focusFirst = (): void => body.value?.querySelector<HTMLElement>('input, button')?.focus();

function showPassword(name: string, password: string): void {
  given.value = { name, password };
  open.value = true;
  void accounts.reload().then(focusFirst);
}
</script>

<template>
  <PageHeading :title="sections.accounts" :lead="t.lead">
    <ElButton type="primary" :icon="Plus" @click="((given = undefined), (open = true))">{{ t.add }}</ElButton>
  </PageHeading>
  <section class="card stack">
    <div class="cluster"><SearchBox v-model="sought" :label="t.find" /></div>
    <LoadState :load="accounts">
      <EmptyState v-if="rows.length === 0" :icon="Search" :title="t.noMatch" />
      <DataTable v-else :label="sections.accounts" :columns="columns" :rows="rows">
        <template #name="{ row }">
          <span :class="{ soft: row.disabled }">{{ row.name }}</span>
          <span v-if="row.name === me?.name" class="soft"> · {{ t.you }}</span>
        </template>
        <template #role="{ row }">
          <span v-if="row.disabled" class="soft">{{ t.disabled }}</span>
          <template v-else>{{ roleNames[row.role] }}</template>
        </template>
        <template #seen="{ row }">{{ row.last_seen_at ? formatMoment(row.last_seen_at) : t.never }}</template>
        <template #actions="{ row }">
          <AccountActions
            :key="row.name"
            :account="row"
            :own="row.name === me?.name"
            @changed="accounts.reload"
            @reset="showPassword"
          />
        </template>
      </DataTable>
    </LoadState>
  </section>

  <ElDialog
    v-model="open"
    :title="given ? t.passwordOf(given.name) : t.add"
    width="460"
    :close-on-click-modal="false"
    destroy-on-close
    @opened="focusFirst"
  >
    <div ref="body" class="stack">
      <template v-if="given">
        <p>{{ t.handOver }}</p>
        <SecretBox :secret="given.password" />
        <div>
          <ElButton type="primary" @click="open = false">{{ t.done }}</ElButton>
        </div>
      </template>
      <AddAccountForm v-else @added="showPassword" @cancel="open = false" />
    </div>
  </ElDialog>
</template>
