<script setup lang="ts">
import { figure } from '#contract';
import type { Tone } from './tone.js';

export interface Figure {
  label: string;
  count: number;
  /** Colours the count, unless it is 0. */
  tone?: Tone;
}

defineProps<{ figures: Figure[] }>();
</script>

<template>
  <dl>
    <div v-for="{ label, count, tone } in figures" :key="label" :class="count > 0 && tone && `tone-${tone}`">
      <dt class="soft small">{{ label }}</dt>
      <dd class="figures">{{ figure(count) }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}
div {
  flex: 1 1 110px;
  padding: 10px 14px;
  border: 1px solid var(--line);
  border-radius: 10px;
}
dd {
  color: var(--tone, inherit);
  font-size: clamp(17px, 2.5vw, 22px);
  font-weight: 620;
  letter-spacing: -0.02em;
}
</style>
