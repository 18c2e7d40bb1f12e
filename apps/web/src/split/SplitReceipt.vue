<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, ref, watch } from 'vue';
import { figure, type Page, type Part, type Task } from '#contract';
import { api, downloadUrl } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { formatBytes } from '../i18n/format.js';
import { vArrows } from '../ui/arrows.js';
import DataTable from '../ui/DataTable.vue';
import LoadState from '../ui/LoadState.vue';
import PageTurner from '../ui/PageTurner.vue';
import SearchBox from '../ui/SearchBox.vue';
import { common } from '../ui/words.js';
import { t } from './words.js';

const PAGE_SIZE = 20;

const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}/parts`;

// All of them, so that "rows out" is their own sum and not the same figure said twice.
const parts = useLoad(async () => {
  const all: Part[] = [];
  for (let page = 1; ; page++) {
    const { items, total } = await api.get<Page<Part>>(path, { page, page_size: 500 });
    all.push(...items);
    if (items.length === 0 || all.length >= total) return all;
  }
});
const rowsOut = computed(() => parts.data?.reduce((sum, { rows }) => sum + rows, 0) ?? 0);

const query = ref('');
const page = ref(1);
watch(query, () => (page.value = 1));
const shown = computed((): Page<Part> => {
  const found = (parts.data ?? []).filter(({ file, key }) =>
    [file, ...key].some((text) => text.toLowerCase().includes(query.value.toLowerCase())),
  );
  const items = found.slice((page.value - 1) * PAGE_SIZE, page.value * PAGE_SIZE);
  return { items, total: found.length, page: page.value, page_size: PAGE_SIZE };
});

const columns = computed(() => [
  { name: 'file', title: t.file, wraps: true },
  { name: 'key', title: t.group, wideOnly: true },
  { name: 'rows', title: t.rows, end: true },
  { name: 'bytes', title: t.size, end: true, wideOnly: true },
  { name: 'download', title: common.download, end: true },
]);
</script>

<template>
  <LoadState v-slot="{ data }" :load="parts">
    <div class="cluster spread">
      <h3>{{ t.balance(task.result?.rows ?? 0, rowsOut) }}</h3>
      <SearchBox v-if="data.length > PAGE_SIZE" v-model="query" :label="t.searchParts" />
    </div>
    <DataTable v-arrows :label="t.parts" :columns="columns" :rows="shown.items">
      <template #key="{ row }">{{ row.key.map((text) => text || common.blank).join(' · ') }}</template>
      <template #rows="{ row }">{{ figure(row.rows) }}</template>
      <template #bytes="{ row }">{{ formatBytes(row.bytes) }}</template>
      <template #download="{ row }">
        <ElButton
          tag="a"
          link
          type="primary"
          :icon="Download"
          :href="downloadUrl(row.download_url)"
          :aria-label="t.downloadPart(row.file)"
          download
        />
      </template>
    </DataTable>
    <PageTurner v-model="page" :of="shown" />
  </LoadState>
</template>
