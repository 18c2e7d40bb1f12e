<script setup lang="ts">
import { EditPen, Upload, View } from '@element-plus/icons-vue';
import { computed } from 'vue';
import type { Page, Task } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { handedIn } from '../../collect/handed-in.js';
import type { Offer, Step } from '../step.js';
import StepNote from '../StepNote.vue';
import { t as startWords } from '../words.js';
import { handInAnswers, openAsRecipient } from './play-recipients.js';
import type { Sample } from './sample-tasks.js';
import { startSample } from './start-sample.js';
import { atQuestion, t } from './words.js';

/** The question that each sample is made to ask. Any other speaks for itself. */
const QUESTIONS: Record<Sample, string> = {
  split: 'column',
  send: 'column',
  collect: 'column',
  combine: 'similar_columns',
  list: 'confirm',
  listAgain: 'confirm',
};

/** `usual` is the next step of such a task that is no sample. */
const props = defineProps<{ task: Task; sample: Sample; usual?: Step }>();

const returns = useLoad(async () => {
  const { task_id, options, download_url } = props.task;
  return options.fill_in && download_url ? (await api.get<Page<Task>>(`/tasks/${task_id}/returns`)).total : 0;
});
handedIn.on(returns.reload);

const asRecipient = (): Offer => ({ label: t.asRecipient, icon: View, take: () => openAsRecipient(props.task) });

function collecting(): Step | undefined {
  const { task } = props;
  if (!task.options.fill_in) return props.usual;
  if (returns.data) return { text: t.answersIn, offers: [asRecipient()] };
  return {
    text: t.partsOut,
    offers: [{ label: t.handIn, icon: EditPen, take: () => handInAnswers(task) }, asRecipient()],
  };
}

const AT_END: Record<Sample, () => Step | undefined> = {
  split: () => ({ ...props.usual, text: t.splitDone }),
  send: () => ({ text: props.task.options.password_column ? t.sendDone : t.splitDone, offers: [asRecipient()] }),
  collect: collecting,
  combine: () => ({ text: t.combineDone }),
  list: () => ({
    text: t.listDone,
    offers: [{ label: t.nextWeek, icon: Upload, take: (router) => startSample('listAgain', router) }],
  }),
  listAgain: () => ({ ...props.usual, text: t.listAgainDone }),
};

const step = computed(() => {
  const { task, sample } = props;
  if (!task.action) return AT_END[sample]();
  return task.action.option === QUESTIONS[sample] ? { text: atQuestion[sample] } : undefined;
});
</script>

<template>
  <StepNote v-if="step" :label="startWords.sample" :step="step" />
</template>
