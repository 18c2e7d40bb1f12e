<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import type { ListedRecord, ListName, Page, Task } from '#contract';
import { api, apiUrl } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import LoadState from '../../ui/LoadState.vue';
import PageTurner from '../../ui/PageTurner.vue';
import RecordTable from './RecordTable.vue';
import { listNames, t } from './words.js';

/** Give it the list as its `key`. The slot takes buttons. */
const props = defineProps<{ task: Task; list: ListName }>();

const { list } = props;
const path = `/tasks/${props.task.task_id}/${list === 'missing' ? 'missing' : 'review'}`;
const which = list === 'missing' ? {} : { list };
const page = ref(1);
const records = useLoad(() => api.get<Page<ListedRecord>>(path, { ...which, page: page.value, page_size: 10 }));
</script>

<template>
  <LoadState v-slot="{ data }" :load="records">
    <RecordTable
      :key="data.page"
      :label="listNames[list]"
      :list="list"
      :records="data.items"
      :dataset="task.options.dataset"
    />
    <PageTurner v-model="page" :of="data" />
    <div class="cluster">
      <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}.xlsx`, which)" download>{{ t.download }}</ElButton>
      <slot />
    </div>
  </LoadState>
</template>
