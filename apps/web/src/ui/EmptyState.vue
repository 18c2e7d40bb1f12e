<script setup lang="ts">
import { Files } from '@element-plus/icons-vue';
import type { Component } from 'vue';
import IconBadge from './IconBadge.vue';
import type { Tone } from './tone.js';

defineProps<{ title: string; text?: string; icon?: Component; tone?: Tone }>();
</script>

<template>
  <div class="empty">
    <IconBadge :icon="icon ?? Files" :tone="tone ?? 'neutral'" />
    <h2>{{ title }}</h2>
    <p v-if="text" class="soft">{{ text }}</p>
    <div v-if="$slots.default" class="cluster"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 6px;
  max-width: 460px;
  margin: 0 auto;
  padding: 48px 0;
  text-align: center;
}
h2,
.cluster {
  justify-content: center;
  margin-top: 10px;
}
</style>
