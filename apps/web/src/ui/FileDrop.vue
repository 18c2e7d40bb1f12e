<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue';
import { useEventListener } from '@vueuse/core';
import { ref } from 'vue';
import { words } from '../i18n/words.js';
import IconBadge from './IconBadge.vue';
import { notify } from './notices.js';

const t = words({
  drop: { en: 'Drop a spreadsheet here', zh: '将表格文件拖到这里' },
  choose: { en: 'Choose a file', zh: '选择文件' },
  another: { en: 'Choose another file', zh: '选择其他文件' },
  formats: { en: 'Excel, WPS, CSV or ODS', zh: '支持 Excel、WPS、CSV 和 ODS 文件' },
  onlyOne: { en: 'Drop one file at a time.', zh: '一次只能拖入一个文件。' },
});
const FORMATS = '.xlsx,.xlsm,.xls,.xlsb,.ods,.csv,.tsv,.txt,.et,.html,.htm';

const props = defineProps<{
  /** Just a button. */
  compact?: boolean;
  /** Disables it, and says why. */
  lockedBecause?: string;
}>();
const emit = defineEmits<{ file: [file: File] }>();

function take(files: FileList | null | undefined): void {
  if (!files?.length) return;
  if (props.lockedBecause) notify({ tone: 'info', title: props.lockedBecause });
  else if (files.length > 1) notify({ tone: 'info', title: t.onlyOne });
  else emit('file', files[0]);
}

function onChange({ target }: Event): void {
  const input = target as HTMLInputElement;
  take(input.files);
  input.value = ''; // else choosing the same file again, after editing it, would go unnoticed
}

// The whole window takes the drop: a near miss would make the browser open the file in place of the page.
const dragging = ref(false);
useEventListener(document, ['dragover', 'drop'], (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  dragging.value = event.type === 'dragover';
  if (event.type === 'drop') take(event.dataTransfer.files);
});
useEventListener(document, 'dragleave', (event) => (dragging.value &&= event.relatedTarget !== null));
</script>

<template>
  <label :class="[compact ? 'compact' : 'zone', { dragging, locked: lockedBecause }]" :title="lockedBecause">
    <input
      class="visually-hidden"
      type="file"
      :accept="FORMATS"
      :aria-label="compact ? t.another : t.choose"
      :disabled="Boolean(lockedBecause)"
      @change="onChange"
    />
    <span v-if="compact" class="button"><Upload aria-hidden="true" />{{ t.another }}</span>
    <template v-else>
      <IconBadge :icon="Upload" tone="success" />
      <strong>{{ t.drop }}</strong>
      <span class="soft">{{ t.formats }}</span>
      <span class="button">{{ t.choose }}</span>
    </template>
  </label>
</template>

<style scoped>
label {
  position: relative;
  cursor: pointer;
}
.zone {
  display: grid;
  place-content: center;
  justify-items: center;
  padding: 36px 16px;
  border: 1.5px dashed var(--line-strong);
  border-radius: var(--radius);
  background: var(--surface);
  text-align: center;
  transition:
    border-color 0.15s,
    background 0.15s;
}
strong {
  margin: 14px 0 2px;
  font-size: 17px;
  font-weight: 600;
}
.button {
  display: flex;
  align-items: center;
  gap: 6px;
  height: 36px;
  padding: 0 15px;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background: var(--surface);
  font-weight: 500;
}
.button svg {
  width: 15px;
}
.zone .button {
  margin-top: 18px;
  padding: 0 20px;
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
}
input:focus-visible ~ .button {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
.zone:not(.locked):is(:hover, .dragging),
.compact:not(.locked):is(:hover, .dragging) .button {
  border-color: var(--accent);
}
.zone.dragging:not(.locked),
.compact.dragging:not(.locked) .button {
  background: var(--accent-tint);
}
.locked {
  cursor: not-allowed;
}
.locked .button {
  opacity: 0.5;
}
</style>
