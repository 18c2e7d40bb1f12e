<script setup lang="ts">
import { ArrowDown } from '@element-plus/icons-vue';
import { ElButton, ElDropdown, ElDropdownItem, ElDropdownMenu, ElIcon } from 'element-plus';
import { useRouter } from 'vue-router';
import type { Account, AccountChange } from '#contract';
import { api } from '../../api/client.js';
import { useAction } from '../../api/useAction.js';
import { confirmed } from '../../ui/confirm.js';
import { newPassword } from './newPassword.js';
import { t } from './words.js';

/** `own`: the admin's own account, which they change on their own page, and cannot lock themselves out of here. */
const props = defineProps<{ account: Account; own: boolean }>();
const emit = defineEmits<{ changed: []; reset: [name: string, password: string] }>();

const router = useRouter();
const { run } = useAction();

async function change(what: AccountChange): Promise<void> {
  await api.patch(`/admin/accounts/${encodeURIComponent(props.account.name)}`, what);
  emit('changed');
}

async function reset(): Promise<void> {
  const { name } = props.account;
  if (!(await confirmed({ title: t.resetTitle(name), text: t.resetText, action: t.reset }))) return;
  const password = newPassword();
  await change({ password });
  emit('reset', name, password);
}

async function disable(): Promise<void> {
  if (await confirmed({ title: t.disableTitle(props.account.name), text: t.disableText, action: t.disable }))
    await change({ disabled: true });
}

async function promote(): Promise<void> {
  if (await confirmed({ title: t.makeAdminTitle(props.account.name), text: t.makeAdminText, action: t.makeAdmin }))
    await change({ role: 'admin' });
}

async function demote(): Promise<void> {
  if (await confirmed({ title: t.makeUserTitle(props.account.name), text: t.makeUserText, action: t.makeUser }))
    await change({ role: 'user' });
}

const showTasks = (): Promise<unknown> => router.push({ path: '/admin/tasks', query: { owner: props.account.name } });
</script>

<template>
  <ElDropdown trigger="click" placement="bottom-end" :persistent="false">
    <ElButton link type="primary" :aria-label="`${t.manage} ${account.name}`">
      {{ t.manage }}<ElIcon class="el-icon--right" aria-hidden="true"><ArrowDown /></ElIcon>
    </ElButton>
    <template #dropdown>
      <ElDropdownMenu>
        <ElDropdownItem @click="run(showTasks)">{{ t.theirTasks }}</ElDropdownItem>
        <template v-if="!own">
          <ElDropdownItem @click="run(reset)">{{ t.reset }}</ElDropdownItem>
          <ElDropdownItem v-if="account.role === 'user'" @click="run(promote)">{{ t.makeAdmin }}</ElDropdownItem>
          <ElDropdownItem v-else @click="run(demote)">{{ t.makeUser }}</ElDropdownItem>
          <ElDropdownItem v-if="account.disabled" @click="run(() => change({ disabled: false }))">{{
            t.enable
          }}</ElDropdownItem>
          <ElDropdownItem v-else @click="run(disable)">{{ t.disable }}</ElDropdownItem>
        </template>
      </ElDropdownMenu>
    </template>
  </ElDropdown>
</template>
