<script setup lang="ts">
import type { Status } from '#contract';
import { STATUS_TONES, statusNames } from './names.js';

defineProps<{ status: Status }>();
</script>

<template>
  <span class="tag" :class="`tone-${STATUS_TONES[status]}`">{{ statusNames[status] }}</span>
</template>

<style scoped>
.tag {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  padding: 2px 10px 2px 8px;
  border-radius: 999px;
  background: var(--tint);
  color: var(--tone);
  font-size: 12.5px;
  font-weight: 550;
  white-space: nowrap;
}
.tag::before {
  content: '';
  width: 6px;
  height: 6px;
  border-radius: 50%;
  background: currentColor;
}
</style>
