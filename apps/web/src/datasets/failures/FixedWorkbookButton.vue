<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue';
import { useFileDialog } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { useRouter } from 'vue-router';
import type { ImportOptions, Task } from '#contract';
import { taskPath } from '../../tasks/names.js';
import { useUpload } from '../../tasks/useUpload.js';
import { confirmed } from '../../ui/confirm.js';
import { notify } from '../../ui/notices.js';
import { SPREADSHEET_TYPES } from '../../ui/useFileDrop.js';
import { t } from './words.js';

/** `unsent`: the rows that are corrected in the grid. */
const props = defineProps<{ task: Task; update: boolean; overwrite: boolean; unsent: number }>();
const router = useRouter();
const upload = useUpload('/imports');
const dialog = useFileDialog({ accept: SPREADSHEET_TYPES, multiple: false, reset: true });

async function choose(): Promise<void> {
  const question = { title: t.unsentTitle, text: t.unsentText(props.unsent), action: t.uploadAnyway };
  if (props.unsent === 0 || (await confirmed(question))) dialog.open();
}

dialog.onChange(async (files) => {
  if (!files?.length) return;
  // What the person wanted carries over. What told how to read the first file does not.
  const { dataset, update_existing, blanks, review } = props.task.options as ImportOptions;
  const wishes = {
    update_existing: props.update || update_existing,
    blanks,
    review,
    outdated: props.overwrite && 'overwrite',
  };
  const sent = await upload.send(files[0], { dataset, corrects: props.task.task_id, ...wishes });
  if (sent) await router.push(taskPath(sent.task));
  else if (upload.error) notify({ tone: 'danger', title: upload.error });
});
</script>

<template>
  <ElButton :icon="Upload" :loading="Boolean(upload.file)" @click="choose">{{ t.uploadFixed }}</ElButton>
</template>
