<script setup lang="ts">
import { Check, CopyDocument } from '@element-plus/icons-vue';
import { useClipboard } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { t } from './words.js';

defineProps<{ secret: string }>();
// A plain-HTTP host has no Clipboard API.
const { copy, copied } = useClipboard({ legacy: true });
</script>

<template>
  <div class="cluster spread secret">
    <code>{{ secret }}</code>
    <ElButton :icon="copied ? Check : CopyDocument" aria-live="polite" @click="copy(secret)">{{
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
