<script setup lang="ts">
import { computed } from 'vue';
import type { FieldType, RecordValue } from '#contract';
import { common } from '../ui/words.js';
import { formatValue } from './value.js';

/** A value that goes, or one that comes. */
const props = defineProps<{ value: RecordValue | undefined; type?: FieldType; isOld?: boolean }>();
const shown = computed(() => formatValue(props.value, props.type) || common.blank);
</script>

<template>
  <del v-if="isOld" class="tone-danger" :title="shown">{{ shown }}</del>
  <ins v-else class="tone-success" :title="shown">{{ shown }}</ins>
</template>

<style scoped>
del,
ins {
  padding: 2px 6px;
  border-radius: 5px;
  background: var(--tint);
  color: var(--tone);
  box-decoration-break: clone;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
ins {
  text-decoration: none;
}
</style>
