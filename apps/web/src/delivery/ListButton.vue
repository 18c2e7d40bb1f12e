<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue';
import { useFileDialog } from '@vueuse/core';
import { ElButton } from 'element-plus';
import type { Task } from '#contract';
import { upload } from '../api/upload.js';
import { useAction } from '../api/useAction.js';
import { SPREADSHEET_TYPES } from '../ui/useFileDrop.js';

/** Gives a split that is asking its list of recipients. */
const props = defineProps<{ task: Task; label: string }>();
const emit = defineEmits<{ added: [] }>();
const { busy, run } = useAction();
const dialog = useFileDialog({ accept: SPREADSHEET_TYPES, multiple: false, reset: true });

dialog.onChange(async (files) => {
  const file = files?.[0];
  if (!file) return;
  await run(async () => {
    await upload(`/tasks/${props.task.task_id}/files`, file, {}, { field: 'recipients' });
    emit('added');
  });
});
</script>

<template>
  <ElButton :icon="Upload" :loading="busy" @click="dialog.open()">{{ label }}</ElButton>
</template>
