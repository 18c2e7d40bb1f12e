<script setup lang="ts">
import { ElButton, ElDialog } from 'element-plus';
import { computed, ref } from 'vue';
import type { Link, Recipient } from '#contract';
import SecretBox from '../account/SecretBox.vue';
import SubmitForm from '../account/SubmitForm.vue';
import TextField from '../account/TextField.vue';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { formatMoment } from '../i18n/format.js';
import { confirmed } from '../ui/confirm.js';
import ToneNote from '../ui/ToneNote.vue';
import { t } from './words.js';

/** One recipient's address, mail and links. */
const props = defineProps<{ splitId: string; recipient: Recipient }>();
const emit = defineEmits<{ changed: []; send: [recipient: Recipient]; close: [] }>();
const { run } = useAction();

const path = `/tasks/${props.splitId}`;
const { number } = props.recipient;
const open = ref(true);
const shown = ref({ ...props.recipient });
const address = ref(props.recipient.email ?? '');
const link = ref<Link>();
const hadMail = computed(() => shown.value.status === 'sent' || shown.value.status === 'uncertain');

async function saveAddress(): Promise<void> {
  shown.value = await api.patch<Recipient>(`${path}/recipients/${number}`, { email: address.value });
  address.value = shown.value.email ?? '';
  emit('changed');
}

const send = (): Promise<void> =>
  run(async () => {
    if (address.value !== shown.value.email) await saveAddress();
    emit('send', shown.value);
  });

const makeLink = (): Promise<void> =>
  run(async () => {
    [link.value] = (await api.post<{ items: Link[] }>(`${path}/links`, { numbers: [number] })).items;
    shown.value.links++;
    emit('changed');
  });

const revoke = (): Promise<void> =>
  run(async () => {
    const action = t.revoke(shown.value.links);
    if (!(await confirmed({ title: t.revokeTitle, text: t.revokeText, action }))) return;
    await api.delete(`${path}/links/${number}`);
    [link.value, shown.value.links] = [undefined, 0];
    emit('changed');
  });
</script>

<template>
  <ElDialog v-model="open" :title="shown.file" width="560px" align-center append-to-body @closed="emit('close')">
    <div class="stack">
      <ToneNote v-if="shown.reason" :tone="shown.status === 'failed' ? 'danger' : 'warning'">{{
        shown.reason
      }}</ToneNote>
      <SubmitForm :action="t.saveAddress" :send="saveAddress">
        <TextField v-model="address" :label="t.address" :hint="hadMail ? t.addressHint : undefined" inputmode="email" />
        <template #beside>
          <ElButton :disabled="!address" @click="send">{{
            hadMail && address === shown.email ? t.sendAgain : t.sendToOne
          }}</ElButton>
        </template>
      </SubmitForm>
      <h3>{{ t.privateLink }}</h3>
      <div v-if="link" class="stack" role="status">
        <SecretBox :secret="link.url" />
        <p class="soft small">{{ t.linkOnce(formatMoment(link.expires_at)) }}</p>
      </div>
      <div class="cluster">
        <ElButton @click="makeLink">{{ t.makeLink }}</ElButton>
        <ElButton v-if="shown.links > 0" type="danger" plain @click="revoke">{{ t.revoke(shown.links) }}</ElButton>
      </div>
    </div>
  </ElDialog>
</template>
