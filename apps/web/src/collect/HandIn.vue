<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue';
import { useIntervalFn } from '@vueuse/core';
import { ElButton, ElInput } from 'element-plus';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { API_PREFIX, type LinkReturn } from '#contract';
import { readReply, serverUrl } from '../api/client.js';
import { messageOf, unreachable } from '../api/problem.js';
import { useLoad } from '../api/useLoad.js';
import { formatBytes, formatMoment } from '../i18n/format.js';
import LoadState from '../ui/LoadState.vue';
import type { Tone } from '../ui/tone.js';
import ToneNote from '../ui/ToneNote.vue';
import { SPREADSHEET_TYPES, useFileDrop } from '../ui/useFileDrop.js';
import { formatDay } from './days.js';
import FindingList from './FindingList.vue';
import { t } from './words.js';

const PAUSE_MS = 700;
const TONES: Record<NonNullable<LinkReturn['latest']>['status'], Tone> = {
  checking: 'info',
  taken: 'success',
  problems: 'warning',
  refused: 'danger',
};

/** Where a recipient hands their file back, and reads what was found in it. */
const props = defineProps<{ token: string }>();
const chooser = useTemplateRef('chooser');

async function call<Body>(form?: FormData): Promise<Body> {
  const init = { method: form ? 'POST' : 'GET', body: form, headers: { Authorization: `Bearer ${props.token}` } };
  const response = await fetch(serverUrl(`${API_PREFIX}/link/return`), init).catch(() => Promise.reject(unreachable()));
  return readReply<Body>(response.status, await response.json().catch(() => null));
}

const state = useLoad(() => call<LinkReturn>());
const isOpen = computed(() => !!state.data && !state.data.closed && state.data.uploads_left > 0);
const isAwaited = computed(() => state.data?.latest?.status === 'checking' || Boolean(state.data && state.error));
useIntervalFn(() => isAwaited.value && !state.loading && void state.reload(), PAUSE_MS);

const busy = ref(false);
const fault = ref<string>();
const password = ref('');

async function handIn(file: File | undefined): Promise<void> {
  if (!file || !state.data || !isOpen.value || busy.value) return;
  const limit = state.data.upload_bytes;
  if ((fault.value = file.size > limit ? t.tooLarge(formatBytes(limit)) : undefined)) return;
  const form = new FormData();
  if (password.value) form.append('password', password.value);
  form.append('file', file);
  busy.value = true;
  await call(form).catch((error: unknown) => (fault.value = messageOf(error)));
  await state.reload();
  busy.value = false;
}

// On a phone, what was found lies below the screen's edge.
const section = useTemplateRef('section');
watch(
  () => busy.value || isAwaited.value,
  (isWaiting) => isWaiting || section.value?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
useFileDrop((file) => void handIn(file));

function onChange({ target }: Event): void {
  const input = target as HTMLInputElement;
  void handIn(input.files?.[0]);
  input.value = ''; // else the same file, once mended, could not be chosen again
}
</script>

<template>
  <section ref="section" class="card stack" :aria-label="t.handIn">
    <h2>{{ t.handIn }}</h2>
    <LoadState v-slot="{ data }" :load="state.data ? { ...state, error: undefined } : state">
      <p class="soft">
        {{ data.closed ? t.roundClosed : isOpen ? t.handInText : t.usedUp }}
        <strong v-if="data.due_date && isOpen">{{ t.dueOn(formatDay(data.due_date)) }}</strong>
      </p>
      <template v-if="isOpen">
        <ElInput
          v-if="data.latest?.needs_password"
          v-model="password"
          type="password"
          autocomplete="off"
          :placeholder="t.password"
          :aria-label="t.password"
        />
        <input ref="chooser" hidden type="file" :accept="SPREADSHEET_TYPES" @change="onChange" />
        <ElButton size="large" :icon="Upload" :loading="busy" @click="chooser?.click()">
          {{ busy ? t.uploading : data.latest ? t.chooseAgain : t.chooseFilled }}
        </ElButton>
      </template>
      <ToneNote v-if="fault" class="said" tone="danger">{{ fault }}</ToneNote>
      <div role="status">
        <ToneNote v-if="data.latest && !busy" class="said" :tone="TONES[data.latest.status]">
          <p>{{ data.latest.message }}</p>
          <p class="small">{{ formatMoment(data.latest.at) }}</p>
        </ToneNote>
      </div>
      <FindingList v-if="data.latest && !busy" :findings="data.latest.findings" />
    </LoadState>
  </section>
</template>

<style scoped>
.said {
  text-align: left;
}
strong {
  display: block;
  color: var(--ink);
  font-weight: 600;
}
</style>
