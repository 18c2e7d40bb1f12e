<script setup lang="ts">
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { Credential } from '#contract';
import { formatMoment } from '../i18n/format.js';
import DataTable from '../ui/DataTable.vue';
import { common } from '../ui/words.js';
import { t } from './words.js';

const props = defineProps<{ label: string; heading: string; action: string; rows: Credential[] }>();
defineEmits<{ revoke: [credential: Credential] }>();

const columns = computed(() => [
  { name: 'label', title: props.heading },
  { name: 'created', title: t.created, wideOnly: true },
  { name: 'used', title: t.lastUsed, wideOnly: true },
  { name: 'revoke', title: common.actions, end: true },
]);
</script>

<template>
  <DataTable :label="label" :columns="columns" :rows="rows">
    <template #created="{ row }">{{ formatMoment(row.created_at) }}</template>
    <template #used="{ row }">{{ row.last_used_at ? formatMoment(row.last_used_at) : t.never }}</template>
    <template #revoke="{ row }">
      <span v-if="row.current" class="soft">{{ t.thisOne }}</span>
      <ElButton v-else link type="danger" :aria-label="`${action} ${row.label}`" @click="$emit('revoke', row)">{{
        action
      }}</ElButton>
    </template>
  </DataTable>
</template>
