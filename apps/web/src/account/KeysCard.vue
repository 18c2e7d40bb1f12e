<script setup lang="ts">
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import type { Credential, CredentialList, NewKey } from '#contract';
import { api, serverUrl } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import { confirmed } from '../ui/confirm.js';
import LoadState from '../ui/LoadState.vue';
import ToneNote from '../ui/ToneNote.vue';
import CredentialTable from './CredentialTable.vue';
import SecretBox from './SecretBox.vue';
import TextField from './TextField.vue';
import { t } from './words.js';

const keys = useLoad(() => api.get<CredentialList>('/me/keys'));
const { busy, run } = useAction();
const label = ref('');
const fresh = ref<NewKey>();

async function create(): Promise<void> {
  fresh.value = await api.post<NewKey>('/me/keys', { label: label.value });
  label.value = '';
  await keys.reload();
}

async function revoke(key: Credential): Promise<void> {
  if (!(await confirmed({ title: t.revokeTitle(key.label), text: t.revokeText, action: t.revoke }))) return;
  await run(() => api.delete(`/me/keys/${key.id}`).finally(keys.reload));
  if (fresh.value?.id === key.id) fresh.value = undefined;
}
</script>

<template>
  <section class="card stack">
    <div>
      <h2>{{ t.keys }}</h2>
      <p class="soft">
        {{ t.keysLead }} <a :href="serverUrl('/api/docs')" target="_blank">{{ t.apiReference }}</a>
      </p>
    </div>
    <form class="cluster" @submit.prevent="run(create)">
      <TextField v-model="label" :label="t.purpose" :placeholder="t.purposeExample" maxlength="100" />
      <ElButton type="primary" native-type="submit" :loading="busy">{{ t.createKey }}</ElButton>
    </form>
    <div v-if="fresh" class="stack" role="status" :aria-label="t.newKey">
      <ToneNote tone="success">{{ t.copyNow }}</ToneNote>
      <SecretBox :secret="fresh.key" />
    </div>
    <LoadState v-slot="{ data }" :load="keys">
      <CredentialTable
        v-if="data.items.length > 0"
        :label="t.keys"
        :heading="t.key"
        :action="t.revoke"
        :rows="data.items"
        @revoke="revoke"
      />
    </LoadState>
  </section>
</template>

<style scoped>
form {
  align-items: flex-end;
}
form > :first-child {
  flex: 1 1 200px;
}
</style>
