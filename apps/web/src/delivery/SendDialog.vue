<script setup lang="ts">
import { ElDialog } from 'element-plus';
import { ref, watch } from 'vue';
import type { MailDraft, MailWording } from '#contract';
import SubmitForm from '../account/SubmitForm.vue';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import LoadState from '../ui/LoadState.vue';
import ToneNote from '../ui/ToneNote.vue';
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
const wording = ref<Required<MailWording>>();
watch(
  () => draft.data,
  (loaded) => {
    if (!loaded || wording.value) return;
    const { subject = '{file} - {key}', body = '', attach = false } = props.start ?? loaded.wording ?? {};
    wording.value = { subject, body, attach: attach || !loaded.can_link };
  },
);

async function submit(): Promise<void> {
  if (wording.value) await props.send(wording.value);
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
