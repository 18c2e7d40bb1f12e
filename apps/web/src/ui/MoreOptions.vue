<script setup lang="ts">
import { ArrowRight } from '@element-plus/icons-vue';

defineProps<{ label: string }>();
</script>

<template>
  <details>
    <summary><ArrowRight aria-hidden="true" />{{ label }}</summary>
    <div class="stack"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  display: flex;
  align-items: center;
  gap: 6px;
  width: fit-content;
  border-radius: 4px;
  color: var(--ink-soft);
  font-weight: 550;
  cursor: pointer;
}
summary::-webkit-details-marker {
  display: none;
}
summary:hover {
  color: var(--ink);
}
svg {
  width: 13px;
  transition: rotate 0.15s;
}
[open] > summary svg {
  rotate: 90deg;
}
.stack {
  margin-top: 14px;
}
</style>
