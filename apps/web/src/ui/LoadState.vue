<script setup lang="ts" generic="Data">
import { Search, Warning } from '@element-plus/icons-vue';
import { ElButton, ElSkeleton } from 'element-plus';
import { isRefusal, messageOf } from '../api/problem.js';
import type { Load } from '../api/useLoad.js';
import EmptyState from './EmptyState.vue';
import { common } from './words.js';

defineProps<{ load: Load<Data> }>();
defineSlots<{ default: (props: { data: Data }) => unknown }>();
</script>

<template>
  <EmptyState
    v-if="isRefusal(load.error, 'not_found')"
    :icon="Search"
    :title="common.notFound"
    :text="messageOf(load.error)"
  />
  <EmptyState
    v-else-if="load.error"
    role="alert"
    tone="danger"
    :icon="Warning"
    :title="common.loadFailed"
    :text="messageOf(load.error)"
  >
    <ElButton :loading="load.loading" @click="load.reload">{{ common.tryAgain }}</ElButton>
  </EmptyState>
  <slot v-else-if="load.data !== undefined" :data="load.data" />
  <ElSkeleton v-else role="status" :aria-label="common.loading" :rows="3" animated />
</template>
