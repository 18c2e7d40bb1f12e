<script setup lang="ts">
import { ElButton } from 'element-plus';
import { shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import { useAction } from '../api/useAction.js';
import type { Offer, Step } from './step.js';

defineProps<{ label: string; step: Step }>();
const router = useRouter();
const { busy, run } = useAction();
const taken = shallowRef<string>();

const take = (offer: Offer): Promise<void> =>
  run(async () => {
    taken.value = offer.label;
    await offer.take(router);
  });
</script>

<template>
  <div class="cluster spread step" role="group" :aria-label="label">
    <p>
      <strong>{{ label }}</strong>
      {{ step.text }}
    </p>
    <div v-if="step.offers?.length" class="cluster">
      <ElButton
        v-for="offer in step.offers"
        :key="offer.label"
        :icon="offer.icon"
        :loading="busy && taken === offer.label"
        @click="take(offer)"
      >
        {{ offer.label }}
      </ElButton>
    </div>
  </div>
</template>

<style scoped>
.step {
  padding: 11px 18px;
  border: 1px solid var(--accent-line);
  border-radius: 10px;
}
p {
  flex: 1 1 300px;
}
strong {
  margin-right: 6px;
  color: var(--accent);
  font-weight: 620;
}
</style>
