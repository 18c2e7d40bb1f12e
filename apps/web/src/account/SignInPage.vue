<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { computed, reactive } from 'vue';
import { useRoute } from 'vue-router';
import { type AuthState, GUEST_PREFIX, type Me, type SignInRequest } from '#contract';
import { api } from '../api/client.js';
import { isCallerGone } from '../api/problem.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import ToneNote from '../ui/ToneNote.vue';
import GateCard from './GateCard.vue';
import SubmitForm from './SubmitForm.vue';
import TextField from './TextField.vue';
import { t } from './words.js';

const route = useRoute();
const { me, former, switchCaller } = useMe();
const { busy, run } = useAction();
const auth = useLoad(() => api.get<AuthState>('/auth'));
const form = reactive<SignInRequest>({ name: '', password: '' });
const next = computed(() => String(route.query.next).match(/^\/.*/)?.[0] ?? '/');

/** Whom the browser's cookie names now: another tab may have signed in. */
const present = useLoad(async () =>
  me.value === null ? api.get<Me>('/me', { as: null }).catch(() => undefined) : undefined,
);
useEventListener('focus', present.reload);
const newcomer = computed(() => (present.data?.role === 'guest' ? undefined : present.data));

const isOpen = computed(() => auth.data?.mode === 'open');
// In open mode, only an ended session keeps a browser from being a guest.
const ended = computed(() => me.value === null && (isOpen.value || former.value !== undefined));

const signIn = (): Promise<void> => switchCaller(next.value, () => api.post('/session', form));

function goOnAsGuest(): Promise<void> {
  // As a guest, so that it drops only an ended session, and none that another tab has begun since.
  const dropSession = (): Promise<unknown> =>
    api.delete('/session', { as: GUEST_PREFIX }).catch((error: Error) => isCallerGone(error) || Promise.reject(error));
  return switchCaller('/', dropSession);
}
</script>

<template>
  <GateCard v-if="newcomer" :title="t.signedInElsewhere" :lead="t.nowSignedInAs(newcomer.name)">
    <ElButton class="go-on" type="primary" size="large" @click="switchCaller(next)">{{
      t.goOnAs(newcomer.name)
    }}</ElButton>
  </GateCard>
  <GateCard v-else :title="t.signIn" :lead="isOpen && !ended ? t.guestLead : t.signInLead">
    <ToneNote v-if="ended" tone="warning" role="alert">{{ t.sessionEnded }}</ToneNote>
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
      <template v-if="ended && isOpen" #beside>
        <ElButton size="large" :loading="busy" @click="run(goOnAsGuest)">{{ t.goOnAsGuest }}</ElButton>
      </template>
    </SubmitForm>
    <p class="soft small">{{ t.forgotten }}</p>
  </GateCard>
</template>

<style scoped>
.go-on {
  height: auto;
  white-space: normal;
  overflow-wrap: anywhere;
}
</style>
