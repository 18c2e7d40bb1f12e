<script setup lang="ts">
import { useSessionStorage } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import type { Trial } from '#contract';
import TextField from '../account/TextField.vue';
import { useAction } from '../api/useAction.js';
import ToneNote from '../ui/ToneNote.vue';
import { t } from './words.js';

/** One mail to an address of the person's own, and what the mail server said to it. */
const props = defineProps<{ action: string; send: (to: string) => Promise<Trial> }>();
const { busy, run } = useAction();
const address = useSessionStorage('sheetmill.own-address', '');
const trial = ref<Trial>();

const submit = (): Promise<void> =>
  run(async () => {
    trial.value = undefined;
    trial.value = await props.send(address.value);
  });
</script>

<template>
  <form class="cluster trial" @submit.prevent="submit">
    <TextField v-model="address" :label="t.ownAddress" type="email" autocomplete="email" />
    <ElButton native-type="submit" :loading="busy">{{ action }}</ElButton>
  </form>
  <ToneNote v-if="trial" :tone="trial.sent ? 'success' : 'danger'" role="status">{{ trial.message }}</ToneNote>
</template>

<style scoped>
.trial {
  align-items: end;
}
</style>
