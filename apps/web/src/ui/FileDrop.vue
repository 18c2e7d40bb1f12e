<script setup lang="ts">
import { Upload } from '@element-plus/icons-vue';
import { words } from '../i18n/words.js';
import IconBadge from './IconBadge.vue';
import { notify } from './notices.js';
import { SPREADSHEET_TYPES, useFileDrop } from './useFileDrop.js';

const t = words({
  drop: { en: 'Drop a spreadsheet here', zh: '将表格文件拖到这里' },
  choose: { en: 'Choose a file', zh: '选择文件' },
  another: { en: 'Choose another file', zh: '选择其他文件' },
  formats: { en: 'Excel, WPS, CSV or ODS', zh: '支持 Excel、WPS、CSV 和 ODS 文件' },
});

const props = defineProps<{
  /** Just a button. */
  compact?: boolean;
  /** Disables it, and says why. */
  lockedBecause?: string;
}>();
const emit = defineEmits<{ file: [file: File] }>();

function take(file: File): void {
  if (props.lockedBecause) notify({ tone: 'info', title: props.lockedBecause });
  else emit('file', file);
}

function onChange({ target }: Event): void {
  const input = target as HTMLInputElement;
  if (input.files?.length) take(input.files[0]);
  input.value = ''; // else choosing the same file again, after editing it, would go unnoticed
}

const dragging = useFileDrop(take);
</script>

<template>
  <label :class="[compact ? 'compact' : 'zone', { dragging, locked: lockedBecause }]" :title="lockedBecause">
    <input
      class="visually-hidden"
      type="file"
      :accept="SPREADSHEET_TYPES"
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
