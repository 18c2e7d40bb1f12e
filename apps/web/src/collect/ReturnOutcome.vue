<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import { RouterLink } from 'vue-router';
import type { Finding, Page, Task } from '#contract';
import { api, apiUrl } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { hasFinished } from '../tasks/names.js';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import LoadState from '../ui/LoadState.vue';
import PageTurner from '../ui/PageTurner.vue';
import FindingList from './FindingList.vue';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}`;
const page = ref(1);
const findings = useLoad(() => api.get<Page<Finding>>(`${path}/findings`, { page: page.value }));
</script>

<template>
  <TaskOutcome :task="task">
    <template #actions>
      <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}/returned-file`)" download>{{ t.asHandedIn }}</ElButton>
    </template>
    <LoadState v-slot="{ data }" :load="findings">
      <FindingList :findings="data.items" />
      <PageTurner v-model="page" :of="data" />
    </LoadState>
    <RouterLink v-if="!hasFinished(task)" :to="`/tasks/${task.parent_id}`">{{ t.toRound }}</RouterLink>
  </TaskOutcome>
</template>
