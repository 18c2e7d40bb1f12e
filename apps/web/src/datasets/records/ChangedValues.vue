<script setup lang="ts">
import type { Dataset, RecordEvent } from '#contract';
import ValueChange from '../ValueChange.vue';

const props = defineProps<{ dataset: Dataset; fields: RecordEvent['fields']; change?: RecordEvent['change'] }>();
const labelOf = (name: string): string => props.dataset.fields.find((field) => field.name === name)?.label ?? name;
</script>

<template>
  <ul class="bare-list">
    <li v-for="field in fields" :key="field.name" class="cluster">
      <span class="soft">{{ labelOf(field.name) }}</span>
      <ValueChange v-if="change !== 'insert'" :value="field.old" is-old />
      <ValueChange v-if="change !== 'delete'" :value="field.new" />
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  gap: 4px;
  margin-block: 6px;
  overflow-wrap: anywhere;
}
</style>
