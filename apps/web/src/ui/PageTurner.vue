<script setup lang="ts">
import { ElPagination } from 'element-plus';
import { computed, watchEffect } from 'vue';
import { figure, type Page } from '#contract';
import { common } from './words.js';

const props = defineProps<{ of: Page<unknown> }>();
const page = defineModel<number>({ required: true });

const lastPage = computed(() => Math.max(1, Math.ceil(props.of.total / props.of.page_size)));
const range = computed(() => {
  const { items, total, total_capped, page_size } = props.of;
  const before = (props.of.page - 1) * page_size;
  return common.range(before + 1, before + items.length, figure(total) + (total_capped ? '+' : ''));
});

// Deleting the last item of the last page leaves a page that is no more.
watchEffect(() => {
  if (props.of.page > lastPage.value) page.value = lastPage.value;
});
</script>

<template>
  <div v-if="lastPage > 1" class="cluster spread">
    <span class="soft small figures">{{ range }}</span>
    <ElPagination v-model:current-page="page" layout="prev, pager, next" :page-count="lastPage" :pager-count="5" />
  </div>
</template>
