<script setup lang="ts">
import { ref } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import type { Page, Task } from '#contract';
import { messageOf } from '../api/problem.js';
import { upload } from '../api/upload.js';
import { formatMoment } from '../i18n/format.js';
import { taskPath } from '../tasks/names.js';
import StatusTag from '../tasks/StatusTag.vue';
import FilesDrop from '../ui/FilesDrop.vue';
import PageTurner from '../ui/PageTurner.vue';
import ToneNote from '../ui/ToneNote.vue';
import { t } from './words.js';

/** Takes the owner's files, and lists all that were handed in. */
const props = defineProps<{ splitId: string; returns: Page<Task>; closed: boolean }>();
const emit = defineEmits<{ handedIn: [] }>();
const page = defineModel<number>({ required: true });
const route = useRoute();

const waiting = ref<File[]>([]);
const sent = ref(0);
const faults = ref<string[]>([]);

async function handIn(files: File[]): Promise<void> {
  const isUnderWay = waiting.value.length > 0;
  waiting.value.push(...files);
  if (isUnderWay) return;
  for ([sent.value, faults.value] = [0, []]; sent.value < waiting.value.length; sent.value++) {
    const file = waiting.value[sent.value];
    await upload(`/tasks/${props.splitId}/returns`, file).catch((error: unknown) =>
      faults.value.push(`${file.name}: ${messageOf(error)}`),
    );
  }
  [waiting.value, page.value] = [[], 1];
  emit('handedIn');
}
</script>

<template>
  <FilesDrop v-if="!closed" :label="t.dropReturns" :anywhere="route.name === 'task'" @files="handIn" />
  <p v-if="waiting.length > 0" class="soft" role="status">{{ t.uploadingReturn(sent + 1, waiting.length) }}</p>
  <ToneNote v-if="faults.length > 0" tone="danger">
    <p v-for="fault in faults" :key="fault">{{ fault }}</p>
  </ToneNote>
  <ul v-if="returns.total > 0" class="bare-list" :aria-label="t.handedIn">
    <li v-for="task in returns.items" :key="task.task_id" class="cluster">
      <StatusTag :status="task.status" />
      <RouterLink :to="taskPath(task)">{{ task.message || task.file_name }}</RouterLink>
      <span class="soft small">{{ formatMoment(task.created_at) }}</span>
    </li>
  </ul>
  <PageTurner v-model="page" :of="returns" />
</template>

<style scoped>
li {
  padding: 8px 0;
  border-bottom: 1px solid var(--line);
}
a {
  flex: 1 1 260px;
  color: inherit;
  overflow-wrap: anywhere;
}
</style>
