<script setup lang="ts">
import type { Dataset, DatasetField, RecordEvent } from '#contract';
import ValueChange from '../ValueChange.vue';

const props = defineProps<{ dataset: Dataset; fields: RecordEvent['fields']; change?: RecordEvent['change'] }>();
const fieldOf = (name: string): DatasetField | undefined => props.dataset.fields.find((field) => field.name === name);
</script>

<template>
  <ul class="bare-list">
    <li v-for="field in fields" :key="field.name" class="cluster">
      <span class="soft">{{ fieldOf(field.name)?.label ?? field.name }}</span>
      <ValueChange v-if="change !== 'insert'" :value="field.old" :type="fieldOf(field.name)?.type" is-old />
      <ValueChange v-if="change !== 'delete'" :value="field.new" :type="fieldOf(field.name)?.type" />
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
