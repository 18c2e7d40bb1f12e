<script setup lang="ts">
import { reactive } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import type { AuthState } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import LoadState from '../ui/LoadState.vue';
import ToneNote from '../ui/ToneNote.vue';
import GateCard from './GateCard.vue';
import NewPassword from './NewPassword.vue';
import SubmitForm from './SubmitForm.vue';
import TextField from './TextField.vue';
import { t } from './words.js';

const route = useRoute();
const { switchCaller } = useMe();
const auth = useLoad(() => api.get<AuthState>('/auth'));
const form = reactive({ name: '', password: '' });

const setUp = (): Promise<void> =>
  switchCaller('/admin/accounts', () => api.post('/setup', { ...form, token: String(route.query.token ?? '') }));
</script>

<template>
  <GateCard :title="t.welcome" :lead="auth.data?.needs_setup ? t.setupLead : undefined">
    <LoadState v-slot="{ data }" :load="auth">
      <SubmitForm v-if="data.needs_setup" :action="t.createAdmin" :send="setUp" wide>
        <TextField v-model="form.name" :label="t.name" autocomplete="username" autocapitalize="none" autofocus />
        <NewPassword v-model="form.password" :label="t.password" />
      </SubmitForm>
      <ToneNote v-else tone="info">
        {{ t.alreadySetUp }}
        <RouterLink :to="{ name: 'sign-in' }">{{ t.signIn }}</RouterLink>
      </ToneNote>
    </LoadState>
  </GateCard>
</template>
