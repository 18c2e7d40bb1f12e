<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { t } from './words.js';

/** Lets the keyboard pass a table that has controls in every row. */
const end = useTemplateRef('end');
</script>

<template>
  <div class="skippable">
    <button type="button" class="skip-table" @click="end?.focus()">{{ t.skipTable }}</button>
    <slot />
    <div ref="end" class="end" tabindex="-1" role="group" :aria-label="t.tableEnd" />
  </div>
</template>

<style scoped>
.skippable {
  position: relative;
}
.skip-table {
  position: absolute;
  z-index: 1;
  padding: 8px 12px;
  border: 0;
  border-radius: 8px;
  background: var(--surface);
  color: var(--accent);
  font: inherit;
}
.skip-table:not(:focus) {
  clip-path: inset(50%);
}
.end {
  height: 2px;
  scroll-margin-bottom: 64px;
}
</style>
