<script setup lang="ts">
import { ElButton } from 'element-plus';
import { formatBytes } from '../i18n/format.js';
import ProgressBar from '../ui/ProgressBar.vue';
import { common } from '../ui/words.js';
import FileHeading from './FileHeading.vue';
import type { Upload } from './useUpload.js';
import { t } from './words.js';

defineProps<{ upload: Upload }>();
</script>

<template>
  <div v-if="upload.file" class="stack">
    <FileHeading :name="upload.file.name">
      <template #note>
        {{ t.uploading }} ·
        {{ t.progress(formatBytes(upload.share * upload.file.size), formatBytes(upload.file.size)) }}
      </template>
      <ElButton @click="upload.cancel">{{ common.cancel }}</ElButton>
    </FileHeading>
    <ProgressBar :label="t.uploading" :percent="Math.floor(upload.share * 100)" />
  </div>
</template>
