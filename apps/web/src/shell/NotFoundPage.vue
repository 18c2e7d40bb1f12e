<script setup lang="ts">
import { Compass } from '@element-plus/icons-vue';
import { RouterLink } from 'vue-router';
import EmptyState from '../ui/EmptyState.vue';
import { t } from './words.js';
</script>

<template>
  <EmptyState :icon="Compass" :title="t.noSuchPage">
    <RouterLink to="/">{{ t.home }}</RouterLink>
  </EmptyState>
</template>
