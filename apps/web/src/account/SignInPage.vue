<script setup lang="ts">
import { reactive } from 'vue';
import { useRoute } from 'vue-router';
import type { AuthState, SignInRequest } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import ToneNote from '../ui/ToneNote.vue';
import GateCard from './GateCard.vue';
import { restartAt } from './restartAt.js';
import SubmitForm from './SubmitForm.vue';
import TextField from './TextField.vue';
import { t } from './words.js';

const route = useRoute();
const { refreshMe } = useMe();
const auth = useLoad(() => api.get<AuthState>('/auth'));
const form = reactive<SignInRequest>({ name: '', password: '' });

async function signIn(): Promise<void> {
  await api.post('/session', form).catch(async (error: unknown) => {
    await refreshMe(); // a wrong password's 401 does not mean that a guest has stopped being one
    throw error;
  });
  const { next } = route.query;
  restartAt(typeof next === 'string' && next.startsWith('/') ? next : '/');
}
</script>

<template>
  <GateCard :title="t.signIn" :lead="auth.data?.mode === 'open' ? t.guestLead : t.signInLead">
    <ToneNote v-if="auth.data?.needs_setup" tone="info">{{ t.noAdminYet }}</ToneNote>
    <SubmitForm :action="t.signIn" :send="signIn" wide>
      <TextField v-model="form.name" :label="t.name" autocomplete="username" autocapitalize="none" autofocus />
      <TextField
        v-model="form.password"
        :label="t.password"
        type="password"
        autocomplete="current-password"
        show-password
      />
    </SubmitForm>
    <p class="soft small">{{ t.forgotten }}</p>
  </GateCard>
</template>
