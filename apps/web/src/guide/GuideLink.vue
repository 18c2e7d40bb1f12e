<script setup lang="ts">
import { Reading } from '@element-plus/icons-vue';
import { RouterLink } from 'vue-router';

/** It opens another tab, since a form would lose what was chosen in it. */
defineProps<{ place: string }>();
</script>

<template>
  <RouterLink class="small guide-link" :to="{ name: 'guide', hash: `#${place}` }" target="_blank">
    <Reading aria-hidden="true" /><slot />
  </RouterLink>
</template>

<style scoped>
a {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  width: fit-content;
}
svg {
  width: 15px;
}
</style>
