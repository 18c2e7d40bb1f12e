<script setup lang="ts">
import Bowser from 'bowser';
import type { Credential, CredentialList } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import LoadState from '../ui/LoadState.vue';
import CredentialTable from './CredentialTable.vue';
import { t } from './words.js';

function named(session: Credential): Credential {
  const { browser, os } = Bowser.parse(session.label || ' ');
  return {
    ...session,
    label: [browser.name, os.name].filter(Boolean).join(' · ') || session.label || t.unknownBrowser,
  };
}

const sessions = useLoad(() => api.get<CredentialList>('/me/sessions'));
const { run } = useAction();
const end = ({ id }: Credential): Promise<void> => run(() => api.delete(`/me/sessions/${id}`).finally(sessions.reload));

defineExpose({ reload: sessions.reload });
</script>

<template>
  <section class="card stack">
    <h2>{{ t.sessions }}</h2>
    <LoadState v-slot="{ data }" :load="sessions">
      <CredentialTable
        :label="t.sessions"
        :heading="t.browser"
        :action="t.signOut"
        :rows="data.items.map(named)"
        @revoke="end"
      />
    </LoadState>
  </section>
</template>
