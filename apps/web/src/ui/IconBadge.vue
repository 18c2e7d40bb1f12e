<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './tone.js';

defineProps<{ icon: Component; tone: Tone }>();
</script>

<template>
  <span class="badge" :class="`tone-${tone}`" aria-hidden="true"><component :is="icon" /></span>
</template>

<style scoped>
.badge {
  display: inline-flex;
  flex: none;
  width: 44px;
  height: 44px;
  padding: 11px;
  border-radius: var(--radius);
  background: var(--tint);
  color: var(--tone);
}
</style>
