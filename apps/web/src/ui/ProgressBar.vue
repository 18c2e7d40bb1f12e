<script setup lang="ts">
/** Without `percent`, it shows only that something is going on. */
defineProps<{ label: string; percent?: number }>();
</script>

<template>
  <div class="track" role="progressbar" :aria-label="label" :aria-valuenow="percent">
    <div v-if="percent === undefined" class="fill unknown" />
    <div v-else class="fill" :style="{ width: `${percent}%` }" />
  </div>
</template>

<style scoped>
.track {
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--line);
}
.fill {
  height: 100%;
  border-radius: inherit;
  background: var(--accent);
  transition: width 0.1s linear;
}
.unknown {
  background: linear-gradient(90deg, transparent, var(--accent-line), transparent);
  animation: sweep 1.4s linear infinite;
}
@keyframes sweep {
  from {
    transform: translateX(-100%);
  }
  to {
    transform: translateX(100%);
  }
}
</style>
