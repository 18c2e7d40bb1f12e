<script lang="ts">
import { createGlobalState } from '@vueuse/core';
import { shallowRef } from 'vue';
import { useUpload } from '../tasks/useUpload.js';

/** The choice and its upload outlive the page. */
const useChoice = createGlobalState(() => ({ files: shallowRef<File[]>([]), upload: useUpload('/combines') }));
</script>

<script setup lang="ts">
import { ElButton, ElSkeleton } from 'element-plus';
import { computed, useTemplateRef, watch } from 'vue';
import { formatBytes } from '../i18n/format.js';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import TaskPanel from '../tasks/TaskPanel.vue';
import UploadError from '../tasks/UploadError.vue';
import UploadProgress from '../tasks/UploadProgress.vue';
import FilesDrop from '../ui/FilesDrop.vue';
import PageHeading from '../ui/PageHeading.vue';
import { common } from '../ui/words.js';
import { t } from './words.js';

const BY_NAME = new Intl.Collator(undefined, { numeric: true });

const { store, recovered } = useTasks();
const { files, upload } = useChoice();

const task = computed(() => {
  const own = store.own.filter(({ kind }) => kind === 'combine');
  const current = own.find(isActive) ?? own.at(-1);
  return current?.expired || current?.status === 'cancelled' ? undefined : current;
});
const isBusy = computed(() => Boolean(upload.file ?? (task.value && isActive(task.value))));

function add(more: File[]): void {
  files.value = [...files.value, ...more.toSorted((one, other) => BY_NAME.compare(one.name, other.name))];
}
const others = (file: File): File[] => files.value.filter((other) => other !== file);

// On a phone, the chosen files would appear below the screen's edge.
const chosen = useTemplateRef('chosen');
watch(chosen, (card) => card?.scrollIntoView({ block: 'nearest' }));

async function combine(): Promise<void> {
  if ((await upload.send(files.value))?.created) files.value = [];
}
</script>

<template>
  <PageHeading :title="t.title" :lead="t.lead" />
  <UploadError v-model="upload.error" />

  <section v-if="upload.file" class="card"><UploadProgress :upload="upload" /></section>
  <ElSkeleton v-else-if="!recovered && !task" class="card" role="status" :aria-label="common.loading" animated />
  <template v-else>
    <FilesDrop
      v-show="!isBusy"
      :class="{ large: !task && files.length === 0 }"
      :label="t.drop"
      anywhere
      zips
      @files="add"
    />
    <section v-if="files.length > 0 && !isBusy" ref="chosen" class="card stack" :aria-label="t.chosen">
      <div class="cluster spread">
        <p class="soft">{{ t.firstGivesLooks }}</p>
        <ElButton type="primary" size="large" @click="combine">{{ t.combine(files.length) }}</ElButton>
      </div>
      <ol class="bare-list">
        <li v-for="(file, index) in files" :key="index" class="cluster">
          <span class="name">{{ file.name }}</span>
          <span class="soft small wide-only">{{ formatBytes(file.size) }}</span>
          <ElButton
            v-if="index > 0"
            link
            type="primary"
            :aria-label="t.about(t.putFirst, file.name)"
            @click="files = [file, ...others(file)]"
          >
            {{ t.putFirst }}
          </ElButton>
          <ElButton link :aria-label="t.about(t.remove, file.name)" @click="files = others(file)">{{
            t.remove
          }}</ElButton>
        </li>
      </ol>
    </section>
    <TaskPanel v-else-if="task" :key="task.task_id" :task="task" />
  </template>
</template>

<style scoped>
.large {
  flex-direction: column;
  min-height: min(340px, 42vh);
  font-size: 16px;
}
li {
  flex-wrap: nowrap;
  gap: 12px;
  padding: 8px 0;
  border-top: 1px solid var(--line);
}
.name {
  flex: 1;
  overflow-wrap: anywhere;
}
</style>
