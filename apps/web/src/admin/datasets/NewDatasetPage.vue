<script setup lang="ts">
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { Proposal, Task } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { isActive } from '../../tasks/connection/store.js';
import { useTasks } from '../../tasks/connection/useTasks.js';
import TaskPanel from '../../tasks/TaskPanel.vue';
import UploadError from '../../tasks/UploadError.vue';
import UploadProgress from '../../tasks/UploadProgress.vue';
import { useUpload } from '../../tasks/useUpload.js';
import FileDrop from '../../ui/FileDrop.vue';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import ToneNote from '../../ui/ToneNote.vue';
import { useFilters } from '../../ui/useFilters.js';
import SchemaForm from './SchemaForm.vue';
import { t } from './words.js';

const { store } = useTasks();
const upload = useUpload('/samples');
// In the address, so that a reload does not lose the sample.
const address = useFilters('sample');
useLoad(
  async () => address.sample && store.accept(await api.get<Task>(`/tasks/${encodeURIComponent(address.sample)}`)),
);

const task = computed(() => store.get(address.sample));
const proposed = computed(() => task.value?.status === 'success');
const proposal = useLoad(async () =>
  proposed.value ? api.get<Proposal>(`/tasks/${address.sample}/proposal`) : undefined,
);

const title = computed(() => task.value?.file_name?.replace(/\.\w+$/, '') ?? '');
/** A Chinese title has no letters to make a code of. */
const name = computed(
  () =>
    title.value
      .toLowerCase()
      .match(/[a-z][a-z0-9]*/g)
      ?.slice(0, 3)
      .join('_') ?? `list_${address.sample.slice(0, 4)}`,
);

async function read(file: File): Promise<void> {
  address.sample = (await upload.send(file))?.task.task_id ?? '';
}
</script>

<template>
  <PageHeading :title="t.define" :lead="proposed ? t.reviewLead : t.sampleLead">
    <ElButton v-if="proposed" @click="address.sample = ''">{{ t.anotherSample }}</ElButton>
  </PageHeading>
  <UploadError v-model="upload.error" />
  <section v-if="upload.file" class="card"><UploadProgress :upload="upload" /></section>
  <LoadState v-else-if="proposed" v-slot="{ data }" :load="proposal">
    <SchemaForm v-if="data" :name="name" :schema="{ ...data.schema, title }" :proposal="data" />
  </LoadState>
  <TaskPanel v-else-if="task && isActive(task)" :key="task.task_id" :task="task" />
  <template v-else>
    <ToneNote v-if="task?.error_code" tone="danger">{{ task.message }}</ToneNote>
    <FileDrop @file="read" />
  </template>
</template>
