<script setup lang="ts">
import { RouterLink } from 'vue-router';
import type { Task } from '#contract';
import GuideLink from '../guide/GuideLink.vue';
import type { SplitPurpose } from '../start/purposes.js';
import { t } from '../start/words.js';
import { taskPath } from '../tasks/names.js';
import FileDrop from '../ui/FileDrop.vue';
import ToneNote from '../ui/ToneNote.vue';
import { pageWords } from './purpose-words.js';

const STEPS = ['first', 'second', 'third'] as const;

defineProps<{ purpose: SplitPurpose; cancelled?: Task }>();
const emit = defineEmits<{ file: [file: File] }>();
</script>

<template>
  <ToneNote v-if="cancelled" tone="neutral" role="status">
    {{ cancelled.message }}
    <RouterLink :to="taskPath(cancelled)">{{ cancelled.file_name }}</RouterLink>
  </ToneNote>
  <div class="welcome">
    <FileDrop @file="emit('file', $event)" />
    <div class="stack">
      <ol class="bare-list stack promises">
        <li v-for="step in STEPS" :key="step">{{ pageWords[purpose][step] }}</li>
      </ol>
      <GuideLink :place="purpose">{{ t.readGuide }}</GuideLink>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 300px;
  align-items: center;
  gap: 24px 36px;
}
.welcome > :first-child {
  min-height: min(300px, 38vh);
}
li {
  display: flex;
  gap: 12px;
  counter-increment: step;
}
li::before {
  content: counter(step);
  flex: none;
  width: 24px;
  height: 24px;
  border: 1px solid var(--accent-line);
  border-radius: 50%;
  color: var(--accent);
  font-size: 13px;
  font-weight: 620;
  line-height: 22px;
  text-align: center;
}
@media (max-width: 900px) {
  .welcome {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
