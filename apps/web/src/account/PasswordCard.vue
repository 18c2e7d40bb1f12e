<script setup lang="ts">
import { ref } from 'vue';
import type { PasswordChange } from '#contract';
import { api } from '../api/client.js';
import { notify } from '../ui/notices.js';
import NewPassword from './NewPassword.vue';
import SubmitForm from './SubmitForm.vue';
import TextField from './TextField.vue';
import { t } from './words.js';

const emit = defineEmits<{ changed: [] }>();

const blank = (): PasswordChange => ({ current_password: '', new_password: '' });
const form = ref(blank());

async function change(): Promise<void> {
  await api.put('/me/password', form.value);
  form.value = blank();
  notify({ tone: 'success', title: t.passwordChanged });
  emit('changed');
}
</script>

<template>
  <section class="card stack">
    <div>
      <h2>{{ t.password }}</h2>
      <p class="soft">{{ t.changeLead }}</p>
    </div>
    <SubmitForm :action="t.changePassword" :send="change">
      <TextField
        v-model="form.current_password"
        :label="t.currentPassword"
        type="password"
        autocomplete="current-password"
      />
      <NewPassword v-model="form.new_password" :label="t.newPassword" />
    </SubmitForm>
  </section>
</template>
