<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElIcon } from 'element-plus';
import { RouterLink } from 'vue-router';
import { usePageTitle } from '../shell/title.js';

const props = defineProps<{ title: string; lead?: string; back?: { to: string; label: string } }>();
usePageTitle(() => props.title);
</script>

<template>
  <div class="cluster spread heading">
    <div class="titles">
      <RouterLink v-if="back" :to="back.to" class="back small">
        <ElIcon aria-hidden="true"><ArrowLeft /></ElIcon>{{ back.label }}
      </RouterLink>
      <h1>{{ title }}</h1>
      <p v-if="lead" class="soft">{{ lead }}</p>
    </div>
    <div v-if="$slots.default" class="cluster"><slot /></div>
  </div>
</template>

<style scoped>
.heading {
  align-items: flex-end;
  margin-bottom: 4px;
}
.titles {
  display: grid;
  justify-items: start;
  gap: 4px;
  min-width: 0;
}
.back {
  display: inline-flex;
  align-items: center;
  gap: 4px;
  color: var(--ink-soft);
  text-decoration: none;
}
.back:hover {
  color: var(--accent);
}
</style>
