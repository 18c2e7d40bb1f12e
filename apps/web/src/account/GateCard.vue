<script setup lang="ts">
import PageHeading from '../ui/PageHeading.vue';

defineProps<{ title: string; lead?: string }>();
</script>

<template>
  <section class="card stack gate">
    <PageHeading :title="title" :lead="lead" />
    <slot />
  </section>
</template>

<style scoped>
.gate {
  width: min(420px, 100%);
  margin: 5vh auto 0;
  padding: calc(var(--gutter) + 8px);
}
</style>
