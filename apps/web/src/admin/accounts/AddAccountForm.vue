<script setup lang="ts">
import { ElButton, ElCheckbox } from 'element-plus';
import { ref } from 'vue';
import { type Account, NAME_LENGTH } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import TextField from '../../account/TextField.vue';
import { api } from '../../api/client.js';
import { common } from '../../ui/words.js';
import { newPassword } from './newPassword.js';
import { t } from './words.js';

const emit = defineEmits<{ added: [name: string, password: string]; cancel: [] }>();

const name = ref('');
const isAdmin = ref(false);

async function add(): Promise<void> {
  const password = newPassword();
  const account = await api.post<Account>('/admin/accounts', {
    name: name.value,
    password,
    role: isAdmin.value ? 'admin' : 'user',
  });
  emit('added', account.name, password);
}
</script>

<template>
  <SubmitForm :action="t.addAction" :send="add">
    <TextField v-model="name" :label="t.name" :maxlength="NAME_LENGTH" autocapitalize="none" autofocus />
    <ElCheckbox v-model="isAdmin">{{ t.isAdmin }}</ElCheckbox>
    <template #beside
      ><ElButton @click="emit('cancel')">{{ common.cancel }}</ElButton></template
    >
  </SubmitForm>
</template>
