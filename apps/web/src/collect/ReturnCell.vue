<script setup lang="ts">
import { RouterLink } from 'vue-router';
import type { Recipient, ReturnState } from '#contract';
import { formatMoment } from '../i18n/format.js';
import type { Tone } from '../ui/tone.js';
import { returnStates } from './words.js';

const TONES: Record<ReturnState, Tone> = {
  returned: 'success',
  problems: 'warning',
  missing: 'neutral',
  late: 'danger',
};

defineProps<{ recipient: Recipient }>();
</script>

<template>
  <template v-if="recipient.return_status">
    <strong :class="`tone-${TONES[recipient.return_status]}`">
      <RouterLink v-if="recipient.return_id" :to="`/tasks/${recipient.return_id}`">{{
        returnStates[recipient.return_status]
      }}</RouterLink>
      <template v-else>{{ returnStates[recipient.return_status] }}</template>
    </strong>
    <p v-if="recipient.returned_at" class="soft small wide-only">{{ formatMoment(recipient.returned_at) }}</p>
  </template>
</template>

<style scoped>
strong,
a {
  color: var(--tone);
  font-weight: 550;
}
</style>
