<script setup lang="ts">
import { Download, Plus, Upload } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, ref } from 'vue';
import type { Dataset } from '#contract';
import { api, apiUrl } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { datasetOf } from '../tasks/names.js';
import TaskPanel from '../tasks/TaskPanel.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeading from '../ui/PageHeading.vue';
import ImportDialog from './ImportDialog.vue';
import LastImport from './LastImport.vue';
import RecordList from './RecordList.vue';
import { t } from './words.js';

const props = defineProps<{ name: string }>();
const path = `/datasets/${encodeURIComponent(props.name)}`;
const dataset = useLoad(() => api.get<Dataset>(path));

const { store } = useTasks();
const writers = computed(() => store.own.filter((task) => datasetOf(task) === props.name && task.kind !== 'export'));
const underWay = computed(() => writers.value.find(isActive));
const lastEnded = computed(() => writers.value.filter((task) => !isActive(task)).at(-1));

const importing = ref(false);
</script>

<template>
  <LoadState v-slot="{ data }" :load="dataset">
    <PageHeading :title="data.title" :lead="data.description" :back="{ to: '/datasets', label: t.datasets }">
      <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}/template`)" download>{{ t.template }}</ElButton>
      <ElButton v-if="data.can_import" tag="a" :icon="Plus" :href="`#${path}/new`">{{ t.addRecord }}</ElButton>
      <ElButton
        v-if="data.can_import"
        type="primary"
        :icon="Upload"
        :disabled="underWay !== undefined"
        :title="underWay && t.busy"
        @click="importing = true"
      >
        {{ t.import }}
      </ElButton>
    </PageHeading>
    <TaskPanel v-if="underWay" :key="underWay.task_id" :task="underWay" />
    <LastImport v-else-if="lastEnded && !lastEnded.expired" :key="lastEnded.task_id" :task="lastEnded" />
    <RecordList :dataset="data" :written-by="lastEnded?.task_id" />
    <ImportDialog v-if="data.can_import" v-model="importing" :dataset="data" />
  </LoadState>
</template>
