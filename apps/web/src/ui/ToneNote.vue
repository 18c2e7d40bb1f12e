<script setup lang="ts">
import { ElIcon } from 'element-plus';
import { type Tone, TONE_ICONS } from './tone.js';

defineProps<{ tone: Tone }>();
</script>

<template>
  <div class="note" :class="`tone-${tone}`" :role="tone === 'danger' ? 'alert' : undefined">
    <ElIcon :size="17" aria-hidden="true"><component :is="TONE_ICONS[tone]" /></ElIcon>
    <div class="cluster spread">
      <div class="words"><slot /></div>
      <div v-if="$slots.actions" class="cluster"><slot name="actions" /></div>
    </div>
  </div>
</template>

<style scoped>
.note {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 10px;
  padding: 11px 14px;
  border-radius: 10px;
  background: var(--tint);
}
.el-icon {
  margin-top: 2px;
  color: var(--tone);
}
.words {
  flex: 1 1 220px;
  overflow-wrap: anywhere;
}
</style>
