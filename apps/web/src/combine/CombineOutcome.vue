<script setup lang="ts">
import { Coin, Scissor } from '@element-plus/icons-vue';
import { ElButton, ElDropdown, ElDropdownItem, ElDropdownMenu } from 'element-plus';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { Task } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import { listDatasets } from '../datasets/labels.js';
import { started } from '../tasks/commands.js';
import { taskPath } from '../tasks/names.js';
import TaskOutcome from '../tasks/TaskOutcome.vue';
import CombineReceipt from './CombineReceipt.vue';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const router = useRouter();
const { busy, run } = useAction();
const datasets = useLoad(listDatasets);
const targets = computed(() => datasets.data?.filter(({ can_import }) => can_import) ?? []);

const goOn = (route: 'split' | 'import', options: object = {}): Promise<void> =>
  run(async () => {
    const { task } = await started(api.post(`/tasks/${props.task.task_id}/${route}`, options));
    await router.push(route === 'split' ? '/split' : taskPath(task));
  });
</script>

<template>
  <TaskOutcome :task="task">
    <template v-if="task.download_url" #actions>
      <ElButton :icon="Scissor" :loading="busy" @click="goOn('split')">{{ t.splitIt }}</ElButton>
      <ElDropdown
        v-if="targets.length > 0"
        trigger="click"
        @command="goOn('import', { dataset: $event, review: true })"
      >
        <ElButton :icon="Coin" :disabled="busy">{{ t.importIt }}</ElButton>
        <template #dropdown>
          <ElDropdownMenu>
            <ElDropdownItem v-for="{ name, title } in targets" :key="name" :command="name">{{ title }}</ElDropdownItem>
          </ElDropdownMenu>
        </template>
      </ElDropdown>
    </template>
    <CombineReceipt v-if="task.download_url" :task="task" />
  </TaskOutcome>
</template>
