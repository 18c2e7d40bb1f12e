<script setup lang="ts">
import ToneNote from '../../ui/ToneNote.vue';
import { t } from './words.js';

/** Says why a save was refused, and what someone else had changed. */
defineProps<{ changes: string[] }>();
</script>

<template>
  <ToneNote tone="warning" role="alert">
    <h3>{{ t.staleTitle }}</h3>
    <ul>
      <li v-for="change in changes" :key="change">{{ change }}</li>
    </ul>
    <p>{{ t.staleAdvice }}</p>
  </ToneNote>
</template>

<style scoped>
ul {
  margin: 4px 0;
  padding-left: 20px;
}
</style>
