<script setup lang="ts">
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import { messageOf } from '../api/problem.js';
import ToneNote from '../ui/ToneNote.vue';

/** A form whose refusal shows beside its button, where the person is looking. The slot `beside` takes other buttons. */
const props = defineProps<{ action: string; send: () => Promise<unknown>; wide?: boolean }>();

const busy = ref(false);
const fault = ref('');

async function submit(): Promise<void> {
  if (busy.value) return;
  busy.value = true;
  fault.value = '';
  await props.send().catch((error: unknown) => (fault.value = messageOf(error)));
  busy.value = false;
}
</script>

<template>
  <form class="stack" @submit.prevent="submit">
    <slot />
    <ToneNote v-if="fault" tone="danger">{{ fault }}</ToneNote>
    <div :class="wide ? 'stack' : 'cluster'">
      <ElButton type="primary" native-type="submit" :size="wide ? 'large' : undefined" :loading="busy">{{
        action
      }}</ElButton>
      <slot name="beside" />
    </div>
  </form>
</template>
