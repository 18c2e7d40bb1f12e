<script setup lang="ts">
import { Check, CopyDocument } from '@element-plus/icons-vue';
import { refAutoReset } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { useTemplateRef } from 'vue';
import { t } from './words.js';

defineProps<{ secret: string }>();
const code = useTemplateRef('code');
const copied = refAutoReset(false, 2000);

// A plain-HTTP host has no Clipboard API, and a dialog takes the focus back from the usual stand-in's hidden field.
function copy(): void {
  if (code.value) getSelection()?.selectAllChildren(code.value);
  copied.value = document.execCommand('copy');
}
</script>

<template>
  <div class="cluster spread secret">
    <code ref="code">{{ secret }}</code>
    <ElButton :icon="copied ? Check : CopyDocument" aria-live="polite" @click="copy">{{
      copied ? t.copied : t.copy
    }}</ElButton>
  </div>
</template>

<style scoped>
.secret {
  padding: 8px 8px 8px 14px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--sunken);
}
code {
  font-size: 14px;
  overflow-wrap: anywhere;
  user-select: all;
}
</style>
