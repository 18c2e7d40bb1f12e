<script setup lang="ts">
import { reactive } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { AuthState, SignInRequest } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import ToneNote from '../ui/ToneNote.vue';
import GateCard from './GateCard.vue';
import SubmitForm from './SubmitForm.vue';
import TextField from './TextField.vue';
import { t } from './words.js';

const route = useRoute();
const router = useRouter();
const { refreshMe } = useMe();
const auth = useLoad(() => api.get<AuthState>('/auth'));
const form = reactive<SignInRequest>({ name: '', password: '' });

async function signIn(): Promise<void> {
  // A wrong password's 401 says nothing about who is calling now, so ask either way.
  await api.post('/session', form).finally(refreshMe);
  const { next } = route.query;
  await router.replace(typeof next === 'string' && next.startsWith('/') ? next : '/');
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
