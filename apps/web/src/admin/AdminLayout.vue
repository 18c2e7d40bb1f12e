<script setup lang="ts">
import { RouterLink, RouterView, useRoute } from 'vue-router';
import { adminWords, sections } from './words.js';

const route = useRoute();
</script>

<template>
  <nav :aria-label="adminWords.navigation">
    <RouterLink
      v-for="(title, name) in sections"
      :key="name"
      :to="`/admin/${name}`"
      :class="{ current: route.path.startsWith(`/admin/${name}`) }"
    >
      {{ title }}
    </RouterLink>
  </nav>
  <RouterView />
</template>

<style scoped>
nav {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  margin: -8px 0 4px;
}
a {
  padding: 6px 14px;
  border-radius: 999px;
  color: var(--ink-soft);
  font-weight: 550;
  text-align: center;
  text-decoration: none;
  white-space: nowrap;
}
a:hover {
  color: var(--ink);
}
a.current {
  background: var(--ink);
  color: var(--page);
}
@media (max-width: 640px) {
  a {
    flex: auto;
    padding-inline: 6px;
  }
}
</style>
