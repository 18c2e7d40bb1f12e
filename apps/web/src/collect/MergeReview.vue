<script setup lang="ts">
import { ElCheckbox, ElCheckboxGroup } from 'element-plus';
import { computed, ref } from 'vue';
import { RouterLink } from 'vue-router';
import type { Answer } from '../tasks/commands.js';
import ChoiceForm from '../tasks/questions/ChoiceForm.vue';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import TaskDetails from '../tasks/TaskDetails.vue';
import FigureRow, { type Figure } from '../ui/FigureRow.vue';
import ChangeTable from './ChangeTable.vue';
import { returnStates, t } from './words.js';

/** The review shows these in full. */
const SHOWN_ANYWAY = ['merge_missing', 'merge_problems', 'merge_added_dropped'];

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();
const review = computed(() => props.action.merge!);

const figures = computed((): Figure[] => {
  const { parts, returned, problems, cells } = review.value;
  return [
    { label: returnStates.returned, count: returned, tone: 'success' },
    { label: returnStates.missing, count: parts - returned, tone: 'warning' },
    { label: returnStates.problems, count: problems.length, tone: 'warning' },
    { label: t.cellsChanged, count: cells },
  ];
});

const appendsAll = ref(props.task.options.added_rows === 'append');
const chosen = ref((props.task.options.append_rows as string[] | undefined) ?? []);

function confirm(answer: Answer): void {
  const some = !appendsAll.value && chosen.value.length > 0;
  emit('answer', {
    ...answer,
    added_rows: appendsAll.value ? 'append' : null,
    append_rows: some ? chosen.value : null,
  });
}
</script>

<template>
  <ChoiceForm v-bind="props" @answer="confirm">
    <FigureRow :figures="figures" />
    <TaskDetails :details="task.details.filter(({ code }) => !SHOWN_ANYWAY.includes(code))" />
    <div v-if="review.missing.length > 0">
      <h3>{{ t.missingNames }}</h3>
      <p class="soft">{{ review.missing.join(' · ') }}</p>
    </div>
    <div v-if="review.problems.length > 0">
      <h3>{{ returnStates.problems }}</h3>
      <ul class="bare-list">
        <li v-for="{ who, count, task_id } in review.problems" :key="task_id">
          <RouterLink :to="`/tasks/${task_id}`">{{ t.problemsOf(who, count) }}</RouterLink>
        </li>
      </ul>
    </div>
    <div v-if="review.added_count > 0" class="added">
      <h3>{{ t.addedRows }}</h3>
      <ElCheckbox v-if="review.added_count > 1" v-model="appendsAll">{{ t.appendAll(review.added_count) }}</ElCheckbox>
      <ElCheckboxGroup
        :model-value="appendsAll ? review.added.map(({ id }) => id) : chosen"
        :disabled="appendsAll"
        :aria-label="t.addedRows"
        @update:model-value="chosen = $event.map(String)"
      >
        <ElCheckbox v-for="{ id, who, cells } in review.added" :key="id" :value="id"
          >{{ who }}: {{ cells.join(' · ') }}</ElCheckbox
        >
      </ElCheckboxGroup>
    </div>
    <div v-if="review.cells > 0">
      <h3>{{ t.firstChanges(review.changes.length, review.cells) }}</h3>
      <ChangeTable class="changes" :changes="review.changes" />
    </div>
  </ChoiceForm>
</template>

<style scoped>
.added .el-checkbox {
  display: flex;
  height: auto;
  min-height: 30px;
  white-space: normal;
  overflow-wrap: anywhere;
}
.el-checkbox-group,
.changes {
  max-height: 320px;
  overflow-y: auto;
}
</style>
