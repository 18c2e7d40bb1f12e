<script setup lang="ts">
import { Delete, Download, EditPen, Search, View } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, watch } from 'vue';
import { type RouteLocationRaw, RouterLink } from 'vue-router';
import type { Dataset, DatasetRecord, Page } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import { formatMoment } from '../i18n/format.js';
import { vArrows } from '../ui/arrows.js';
import { confirmed } from '../ui/confirm.js';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PageTurner from '../ui/PageTurner.vue';
import SearchBox from '../ui/SearchBox.vue';
import { useFilters } from '../ui/useFilters.js';
import { common } from '../ui/words.js';
import { startExport } from './startExport.js';
import { formatValue, recordName } from './value.js';
import { t } from './words.js';

// Column names that no field can have.
const CHANGED = '(changed)';
const ACTIONS = '(actions)';

const props = defineProps<{
  dataset: Dataset;
  /** The last task that wrote to it. The list refreshes when this changes. */
  writtenBy?: string;
}>();

const path = `/datasets/${props.dataset.name}/records`;
const filters = useFilters('q');
const records = useLoad(async () => ({
  searched: filters.q !== '',
  ...(await api.get<Page<DatasetRecord>>(path, { ...filters, page_size: 20 })),
}));
watch(() => props.writtenBy, records.reload);

const columns = computed(() => [
  ...props.dataset.fields.map(({ name, label, type }) => ({
    name,
    title: label,
    end: type === 'number' || type === 'integer',
  })),
  { name: CHANGED, title: t.changed },
  { name: ACTIONS, title: common.actions, end: true, pinned: true },
]);

const nameOf = (record: DatasetRecord): string => recordName(props.dataset, record);

const pageOf = ({ _key: address }: DatasetRecord): RouteLocationRaw => ({
  name: 'record',
  params: { name: props.dataset.name, address },
});

const deleting = useAction();
async function askToDelete(record: DatasetRecord): Promise<void> {
  if (!(await confirmed({ title: t.deleteTitle, text: t.deleteText(nameOf(record)), action: common.delete }))) return;
  await deleting.run(() => api.delete(`${path}/${encodeURIComponent(record._key)}`));
  await records.reload();
}

const { busy: exporting, run } = useAction();
const exportRecords = (): Promise<void> =>
  run(() => startExport({ dataset: props.dataset.name, q: filters.q || undefined, headers: 'labels' }));
</script>

<template>
  <section class="card stack" :aria-label="t.records">
    <LoadState v-slot="{ data }" :load="records">
      <EmptyState v-if="data.total === 0 && !data.searched" :title="t.noRecords" :text="t.noRecordsText" />
      <template v-else>
        <div class="cluster">
          <SearchBox v-model="filters.q" :label="t.search" />
          <span class="soft small count" role="status">{{ t.recordCount(data.total) }}</span>
          <ElButton :icon="Download" :loading="exporting" :disabled="data.total === 0" @click="exportRecords">
            {{ t.export }}
          </ElButton>
        </div>
        <EmptyState v-if="data.total === 0" :icon="Search" :title="t.noMatch" />
        <DataTable v-else v-arrows class="records" :label="t.records" :columns="columns" :rows="data.items">
          <template v-for="{ name, type } in dataset.fields" :key="name" #[name]="{ row }">
            <span :title="formatValue(row[name], type)">{{ formatValue(row[name], type) }}</span>
          </template>
          <template #[CHANGED]="{ row }">
            <p class="soft small stamp">{{ formatMoment(row.updated_at) }}</p>
            <p class="soft small clipped stamp" :title="row.updated_by">{{ row.updated_by }}</p>
          </template>
          <template #[ACTIONS]="{ row }">
            <ElButton
              link
              :tag="RouterLink"
              :icon="dataset.can_import ? EditPen : View"
              :to="pageOf(row)"
              :aria-label="t.openRecord(nameOf(row))"
            />
            <ElButton
              v-if="row._can_delete"
              link
              :icon="Delete"
              :aria-label="t.deleteRecord(nameOf(row))"
              @click="askToDelete(row)"
            />
          </template>
        </DataTable>
        <PageTurner v-model="filters.page" :of="data" />
      </template>
    </LoadState>
  </section>
</template>

<style scoped>
.count {
  margin: 0 auto 0 6px;
}
td .el-button {
  margin-left: 10px;
}
/* The buttons stay in view while the fields scroll, and so does the last change where there is room. */
.records :deep(.pinned) {
  position: sticky;
  width: 84px;
  min-width: 84px;
  padding-inline: 0 12px;
}
.records :deep(tr > :nth-last-child(2)) {
  width: 1px;
  padding-block: 4px;
}
.stamp {
  max-width: 170px;
  line-height: 1.3;
}
@media (max-width: 860px) {
  .records :deep(.pinned) {
    box-shadow: inset 1px 0 var(--line);
  }
}
@media (min-width: 861px) {
  .records :deep(tr > :nth-last-child(2)) {
    position: sticky;
    right: 84px;
    background: inherit;
    box-shadow: inset 1px 0 var(--line);
  }
}
</style>
