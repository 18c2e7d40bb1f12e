<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { ElInput } from 'element-plus';
import { ref, watch } from 'vue';

/** A row's number, which counts on Enter or on leaving the field. Once the server has answered, it shows the one in use. */
const props = defineProps<{ row?: number | null; busy: boolean }>();
const emit = defineEmits<{ change: [row: number | null] }>();

const inUse = (): string => String(props.row ?? '');
const typed = ref(inUse());
let isEdited = false;
watch([() => props.row, () => props.busy], () => isEdited || props.busy || (typed.value = inUse()));

function edit(text: string): void {
  // A Chinese keyboard may give full-width digits.
  typed.value = text.normalize('NFKC').replace(/\D/g, '').replace(/^0+/, '');
  isEdited = true;
}

function commit(): void {
  if (isEdited && (props.busy || typed.value !== inUse())) emit('change', Number(typed.value) || null);
  isEdited = false;
}

// A click elsewhere ends first, since a new preview could move its button from under the pointer.
let isClicking = false;
let hasLeft = false;
function leave(): void {
  hasLeft = isClicking;
  if (!isClicking) commit();
}
useEventListener('mousedown', () => (isClicking = true), { capture: true });
useEventListener(
  'mouseup',
  () => {
    isClicking = false;
    if (hasLeft) leave();
  },
  { capture: true },
);
</script>

<template>
  <ElInput
    :model-value="typed"
    inputmode="numeric"
    maxlength="7"
    @update:model-value="edit"
    @blur="leave"
    @keydown.enter.prevent="commit"
  />
</template>
