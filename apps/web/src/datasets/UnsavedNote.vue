<script setup lang="ts">
import { ElButton } from 'element-plus';
import ToneNote from '../ui/ToneNote.vue';
import type { Unsaved } from './useUnsaved.js';
import { t } from './words.js';

defineProps<{ unsaved: Unsaved }>();
</script>

<template>
  <ToneNote v-if="unsaved.isRestored.value" tone="info" role="status">
    {{ t.unsaved }}
    <template #actions>
      <ElButton @click="unsaved.discard">{{ t.discard }}</ElButton>
    </template>
  </ToneNote>
</template>
