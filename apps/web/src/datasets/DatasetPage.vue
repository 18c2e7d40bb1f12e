<script setup lang="ts">
import { Download, Plus, Upload } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { RouterLink } from 'vue-router';
import type { Dataset } from '#contract';
import { api, apiUrl } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { datasetOf } from '../tasks/names.js';
import TaskPanel from '../tasks/TaskPanel.vue';
import LoadState from '../ui/LoadState.vue';
import { dismiss } from '../ui/notices.js';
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

// The button that was pressed goes as an import begins or ends, and leaves the focus on something around.
const latest = useTemplateRef('latest');
watch(
  () => underWay.value?.task_id,
  () => document.activeElement?.contains(latest.value) && latest.value?.focus({ preventScroll: true }),
  { flush: 'post' },
);

// The notice of an earlier import is no longer so once another, or an undo, has begun.
watch(
  () => writers.value.at(-1)?.task_id,
  () => writers.value.slice(0, -1).forEach(({ task_id }) => dismiss(task_id)),
);

const importing = ref(false);
</script>

<template>
  <LoadState v-slot="{ data }" :load="dataset">
    <PageHeading :title="data.title" :lead="data.description" :back="{ to: '/datasets', label: t.datasets }">
      <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}/template`, { headers: 'labels' })" download>{{
        t.template
      }}</ElButton>
      <ElButton v-if="data.can_import" :tag="RouterLink" :icon="Plus" :to="`${path}/new`">{{ t.addRecord }}</ElButton>
      <ElButton v-if="data.can_import && !underWay" type="primary" :icon="Upload" @click="importing = true">
        {{ t.import }}
      </ElButton>
    </PageHeading>
    <div v-if="underWay || (lastEnded && !lastEnded.expired)" ref="latest" class="latest" tabindex="-1">
      <TaskPanel v-if="underWay" :key="underWay.task_id" :task="underWay" />
      <LastImport v-else-if="lastEnded" :key="lastEnded.task_id" :task="lastEnded" />
    </div>
    <RecordList :dataset="data" :written-by="lastEnded?.task_id" />
    <ImportDialog v-if="data.can_import" v-model="importing" :dataset="data" />
  </LoadState>
</template>

<style scoped>
.latest {
  outline: none;
}
</style>
