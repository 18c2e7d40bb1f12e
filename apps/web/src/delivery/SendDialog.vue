<script lang="ts">
/** What was typed and not sent, so that Escape loses nothing. */
const unsent = new Map<string, Required<MailWording>>();
</script>

<script setup lang="ts">
import { ElDialog } from 'element-plus';
import { onUnmounted, ref, watch } from 'vue';
import type { MailDraft, MailWording } from '#contract';
import SubmitForm from '../account/SubmitForm.vue';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import LoadState from '../ui/LoadState.vue';
import ToneNote from '../ui/ToneNote.vue';
import { mailWritten } from './mail-written.js';
import WordingFields from './WordingFields.vue';
import { t } from './words.js';

/** The text of a split's mail. It starts from `start`, or else from the split's last mail or its recipe. */
const props = defineProps<{
  splitId: string;
  start?: MailWording;
  send: (wording: MailWording) => Promise<unknown>;
}>();
const emit = defineEmits<{ close: [] }>();

const open = ref(true);
const draft = useLoad(() => api.get<MailDraft>(`/tasks/${props.splitId}/send`));
const occasion = JSON.stringify([props.splitId, props.start]);
const wording = ref<Required<MailWording>>();
watch(
  () => draft.data,
  (loaded) => {
    if (!loaded || wording.value) return;
    const {
      subject = '{file} - {key}',
      body = '',
      attach = false,
    } = unsent.get(occasion) ?? props.start ?? loaded.wording ?? {};
    wording.value = { subject, body, attach: attach || !loaded.can_link };
  },
);

// Only by then has the dialog given the focus back.
let isWritten = false;
onUnmounted(() => {
  if (wording.value && !isWritten) unsent.set(occasion, wording.value);
  else unsent.delete(occasion);
  if (isWritten) void mailWritten.trigger();
});

async function submit(): Promise<void> {
  if (wording.value) await props.send(wording.value);
  isWritten = true;
  emit('close');
}
</script>

<template>
  <ElDialog
    v-model="open"
    :title="t.sendMail"
    width="600px"
    align-center
    append-to-body
    :close-on-click-modal="false"
    @closed="emit('close')"
  >
    <LoadState v-slot="{ data }" :load="draft">
      <ToneNote v-if="data.obstacle" tone="info">{{ data.obstacle }}</ToneNote>
      <SubmitForm v-else-if="wording" :action="t.review" :send="submit">
        <WordingFields v-model="wording" :draft="data" />
      </SubmitForm>
    </LoadState>
  </ElDialog>
</template>
