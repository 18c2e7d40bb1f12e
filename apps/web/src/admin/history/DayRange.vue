<script setup lang="ts">
import { ElButton, ElInput } from 'element-plus';
import { daysAgo } from './days.js';
import { t } from './words.js';

const from = defineModel<string>('from', { required: true });
const to = defineModel<string>('to', { required: true });

const SHORTCUTS = [
  { name: 'today', first: 0, last: 0 },
  { name: 'yesterday', first: 1, last: 1 },
  { name: 'week', first: 6, last: 0 },
] as const;
type Shortcut = (typeof SHORTCUTS)[number];

const isChosen = ({ first, last }: Shortcut): boolean => from.value === daysAgo(first) && to.value === daysAgo(last);

function toggle(shortcut: Shortcut): void {
  [from.value, to.value] = isChosen(shortcut) ? ['', ''] : [daysAgo(shortcut.first), daysAgo(shortcut.last)];
}
</script>

<template>
  <div class="cluster">
    <ElButton
      v-for="shortcut in SHORTCUTS"
      :key="shortcut.name"
      :type="isChosen(shortcut) ? 'primary' : 'default'"
      :aria-pressed="isChosen(shortcut)"
      @click="toggle(shortcut)"
    >
      {{ t[shortcut.name] }}
    </ElButton>
    <div class="range soft">
      <ElInput v-model="from" type="date" :aria-label="t.from" max="9999-12-31" />
      <span aria-hidden="true">–</span>
      <ElInput v-model="to" type="date" :aria-label="t.to" :min="from" max="9999-12-31" />
    </div>
  </div>
</template>

<style scoped>
.range {
  display: grid;
  flex: 1 1 300px;
  grid-template-columns: minmax(0, 150px) auto minmax(0, 150px);
  align-items: center;
  justify-content: start;
  gap: 6px;
}
</style>
