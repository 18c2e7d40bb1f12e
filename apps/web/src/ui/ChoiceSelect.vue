<script setup lang="ts">
import { ElOption, ElSelect } from 'element-plus';

/** `label` also stands for "no choice", which is the empty string. */
defineProps<{ label: string; choices: Readonly<Record<string, string>> }>();
const chosen = defineModel<string>({ required: true });
</script>

<template>
  <ElSelect v-model="chosen" class="choice" :aria-label="label" :empty-values="[undefined]">
    <ElOption value="" :label="label" />
    <ElOption v-for="(text, value) in choices" :key="value" :value="value" :label="text" />
  </ElSelect>
</template>

<style scoped>
.choice {
  flex: 0 1 170px;
}
@media (max-width: 640px) {
  .choice {
    flex: 1 1 130px;
  }
}
</style>
