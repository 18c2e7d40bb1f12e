<script setup lang="ts">
import { Document } from '@element-plus/icons-vue';
import IconBadge from '../ui/IconBadge.vue';

defineProps<{ name: string }>();
</script>

<template>
  <div class="file">
    <IconBadge class="wide-only" :icon="Document" tone="success" />
    <div class="names">
      <p class="name">{{ name }}</p>
      <div class="cluster soft small"><slot name="note" /></div>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.file {
  display: flex;
  align-items: center;
  gap: 14px;
}
.names {
  flex: 1;
  min-width: 0;
}
.name {
  font-size: 15px;
  font-weight: 600;
}
.cluster {
  gap: 2px 10px;
  margin-top: 2px;
}
</style>
