<script setup lang="ts">
import type { Task } from '#contract';
import ToneNote from '../ui/ToneNote.vue';
import { t } from './words.js';

defineProps<{ details: Task['details'] }>();
</script>

<template>
  <ToneNote v-if="details.length > 0" tone="warning">
    <h3>{{ t.warnings(details.length) }}</h3>
    <ul :class="{ 'bare-list': details.length === 1 }">
      <li v-for="{ code, message } in details" :key="code">{{ message }}</li>
    </ul>
  </ToneNote>
</template>

<style scoped>
ul:not(.bare-list) {
  padding-left: 18px;
}
</style>
