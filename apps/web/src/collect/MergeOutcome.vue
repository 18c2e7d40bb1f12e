<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import { RouterLink } from 'vue-router';
import type { Change, Page, Task } from '#contract';
import { api, apiUrl } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { hasFinished } from '../tasks/names.js';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import LoadState from '../ui/LoadState.vue';
import PageTurner from '../ui/PageTurner.vue';
import ChangeTable from './ChangeTable.vue';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}/changes`;
const page = ref(1);
const changes = useLoad(() => api.get<Page<Change>>(path, { page: page.value, page_size: 20 }));
</script>

<template>
  <TaskOutcome :task="task" :download-label="t.downloadMerged">
    <LoadState v-if="task.result?.cells" v-slot="{ data }" :load="changes">
      <div class="cluster spread">
        <h3>{{ t.changeLog }}</h3>
        <ElButton tag="a" text :icon="Download" :href="apiUrl(`${path}.xlsx`)" download>{{ t.downloadLog }}</ElButton>
      </div>
      <ChangeTable :changes="data.items" />
      <PageTurner v-model="page" :of="data" />
    </LoadState>
    <RouterLink v-if="!hasFinished(task)" :to="`/tasks/${task.parent_id}`">{{ t.toRound }}</RouterLink>
  </TaskOutcome>
</template>
