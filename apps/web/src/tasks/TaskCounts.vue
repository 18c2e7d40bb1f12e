<script setup lang="ts">
import type { Task } from '#contract';
import { viewsOf } from '../kinds.js';

defineProps<{ task: Task }>();
</script>

<template>
  <component :is="viewsOf(task).counts" v-if="task.result && viewsOf(task).counts" :counts="task.result" />
</template>
