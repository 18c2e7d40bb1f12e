<script setup lang="ts">
import { Brush, Lock, Pointer } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import { serverUrl } from '../api/client.js';
import { unreachable } from '../api/problem.js';
import { useAction } from '../api/useAction.js';
import { language } from '../i18n/language.js';
import { taskPath } from '../tasks/names.js';
import FileDrop from '../ui/FileDrop.vue';
import IconBadge from '../ui/IconBadge.vue';
import ToneNote from '../ui/ToneNote.vue';
import { t } from './words.js';

defineProps<{ cancelled?: Task }>();
const emit = defineEmits<{ file: [file: File] }>();
const { busy, run } = useAction();

async function trySample(): Promise<void> {
  const response = await fetch(serverUrl(`/samples/${language.value}.xlsx`)).catch(() => undefined);
  if (!response?.ok) throw unreachable();
  emit('file', new File([await response.blob()], t.sampleName));
}

const promises = computed(() => [
  { icon: Pointer, title: t.stepChoose, text: t.stepChooseText },
  { icon: Brush, title: t.stepKeep, text: t.stepKeepText },
  { icon: Lock, title: t.stepSend, text: t.stepSendText },
]);
</script>

<template>
  <ToneNote v-if="cancelled" tone="neutral" role="status">
    {{ cancelled.message }}
    <RouterLink :to="taskPath(cancelled)">{{ cancelled.file_name }}</RouterLink>
  </ToneNote>
  <FileDrop class="drop" @file="emit('file', $event)" />
  <p class="cluster soft sample">
    {{ t.noFile }}
    <ElButton link type="primary" :loading="busy" @click="run(trySample)">{{ t.trySample }}</ElButton>
  </p>
  <ul class="bare-list promises">
    <li v-for="{ icon, title, text } in promises" :key="title">
      <IconBadge :icon="icon" tone="neutral" />
      <div>
        <strong>{{ title }}</strong>
        <p class="soft">{{ text }}</p>
      </div>
    </li>
  </ul>
</template>

<style scoped>
.drop {
  min-height: min(340px, 42vh);
}
.sample {
  justify-content: center;
  gap: 4px;
}
.promises {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(240px, 1fr));
  gap: 20px 32px;
  margin-top: 28px;
}
li {
  display: flex;
  gap: 14px;
}
li > :first-child {
  border: 1px solid var(--line);
  background: var(--surface);
  color: var(--accent);
}
strong {
  font-weight: 600;
}
</style>
