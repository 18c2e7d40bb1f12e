<script setup lang="ts">
import { ElRadioButton, ElRadioGroup } from 'element-plus';
import type { Priority, Task } from '#contract';
import { useAction } from '../api/useAction.js';
import { setPriority } from './commands.js';
import { optionName, optionValue } from './option-names.js';
import { t } from './words.js';

const PRIORITIES: Priority[] = ['low', 'normal', 'high'];

defineProps<{ task: Task }>();
const { run } = useAction();
</script>

<template>
  <div class="cluster spread">
    <p class="figures">{{ t.place(task.queue_position!) }}</p>
    <div v-if="!task.withheld" class="cluster">
      <span class="soft small" aria-hidden="true">{{ optionName('priority') }}</span>
      <ElRadioGroup
        :model-value="String(task.options.priority ?? 'normal')"
        :aria-label="optionName('priority')"
        @update:model-value="run(() => setPriority(task, $event as Priority))"
      >
        <ElRadioButton v-for="priority in PRIORITIES" :key="priority" :value="priority">{{
          optionValue('priority', priority)
        }}</ElRadioButton>
      </ElRadioGroup>
    </div>
  </div>
</template>
