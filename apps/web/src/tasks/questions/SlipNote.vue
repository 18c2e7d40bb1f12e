<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import ToneNote from '../../ui/ToneNote.vue';
import { useSlip } from './slips.js';
import { t } from './words.js';

/** Says why an answer did not work. It stands beside the `fields` that it speaks for. */
const { fields = [] } = defineProps<{ fields?: string[] }>();
const message = useSlip(fields);

const note = useTemplateRef('note');
watch(note, () => {
  note.value?.closest('details')?.setAttribute('open', '');
  note.value?.scrollIntoView({ block: 'nearest' });
});
</script>

<template>
  <div v-if="message" ref="note" class="slip">
    <ToneNote tone="danger">{{ t.notTaken(message) }}</ToneNote>
  </div>
</template>

<style scoped>
.slip {
  scroll-margin: 96px;
}
</style>
