<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue';
import { useEventListener } from '@vueuse/core';
import { ref, useTemplateRef } from 'vue';
import { words } from '../i18n/words.js';
import { SPREADSHEET_TYPES } from './useFileDrop.js';

const t = words({ choose: { en: 'Choose files', zh: '选择文件' } });

const props = defineProps<{
  label: string;
  /** Takes what is dropped anywhere in the window. Leave it off where the page has another use for that. */
  anywhere?: boolean;
  zips?: boolean;
}>();
const emit = defineEmits<{ files: [files: File[]] }>();
const zone = useTemplateRef('zone');
const dragging = ref(false);

useEventListener(
  () => (props.anywhere ? document : zone.value),
  ['dragover', 'drop', 'dragleave'],
  (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    dragging.value = event.type === 'dragover';
    if (event.type === 'drop') emit('files', [...event.dataTransfer.files]);
  },
);

function onChange({ target }: Event): void {
  const input = target as HTMLInputElement;
  emit('files', [...(input.files ?? [])]);
  input.value = '';
}
</script>

<template>
  <label ref="zone" class="cluster" :class="{ dragging }">
    <input
      class="visually-hidden"
      type="file"
      multiple
      :accept="SPREADSHEET_TYPES + (zips ? ',.zip' : '')"
      :aria-label="label"
      @change="onChange"
    />
    <Upload aria-hidden="true" />
    <strong>{{ label }}</strong>
    <span class="button">{{ t.choose }}</span>
  </label>
</template>

<style scoped>
label {
  position: relative;
  place-content: center;
  gap: 12px;
  padding: 20px 16px;
  border: 1.5px dashed var(--line-strong);
  border-radius: var(--radius);
  background: var(--surface);
  text-align: center;
  cursor: pointer;
}
label:is(:hover, .dragging) {
  border-color: var(--accent);
}
.dragging {
  background: var(--accent-tint);
}
svg {
  width: 18px;
  color: var(--accent);
}
strong {
  font-weight: 600;
}
.button {
  padding: 6px 15px;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  font-weight: 500;
}
input:focus-visible ~ .button {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
</style>
