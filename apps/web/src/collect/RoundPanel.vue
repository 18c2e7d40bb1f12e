<script setup lang="ts">
import { Bell, Calendar, Finished } from '@element-plus/icons-vue';
import { useIntervalFn } from '@vueuse/core';
import { ElButton, ElInput } from 'element-plus';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { MailWording, Page, Round, RoundChange, Task } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import WriteMailButton from '../delivery/WriteMailButton.vue';
import { formatMoment } from '../i18n/format.js';
import { started } from '../tasks/commands.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { taskPath } from '../tasks/names.js';
import { confirmed } from '../ui/confirm.js';
import FigureRow, { type Figure } from '../ui/FigureRow.vue';
import { vFocus } from '../ui/focus.js';
import LoadState from '../ui/LoadState.vue';
import { common } from '../ui/words.js';
import { formatDay } from './days.js';
import { handedIn } from './handed-in.js';
import ReturnList from './ReturnList.vue';
import { returnStates, t } from './words.js';

const PAUSE_MS = { checking: 700, quiet: 5000 };

/** A split whose parts come back. */
const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}`;
const router = useRouter();
const { store, attended } = useTasks();
const { busy, run } = useAction();

const page = ref(1);
const state = useLoad(async () => {
  const query = { page: page.value, page_size: 5 };
  // The round first: the list is then no older than its count of returns that are being checked.
  return { round: await api.get<Round>(`${path}/round`), returns: await api.get<Page<Task>>(`${path}/returns`, query) };
});
handedIn.on(state.reload);
const round = computed(() => state.data?.round);
useIntervalFn(
  () => attended.value && !state.loading && void state.reload(),
  computed(() => PAUSE_MS[round.value?.checking ? 'checking' : 'quiet']),
);

const figuresOf = ({ returned, problems, missing, late }: Round): Figure[] => [
  { label: returnStates.returned, count: returned, tone: 'success' },
  { label: returnStates.problems, count: problems, tone: 'warning' },
  { label: late ? returnStates.late : returnStates.missing, count: missing.length, tone: late ? 'danger' : undefined },
];

const merge = (): Promise<void> =>
  run(async () => router.push(taskPath((await started(api.post(`${path}/merge`))).task)));

const unaddressed = computed(() =>
  round.value?.closed === false ? round.value.missing.length - round.value.remindable.length : 0,
);
const reminder = computed(() => ({
  subject: t.reminderSubject,
  body: t.reminderBody(round.value?.due_date && !round.value.late ? formatDay(round.value.due_date) : ''),
}));
const remind = (wording: MailWording): Promise<unknown> =>
  started(api.post(`${path}/send`, { ...wording, only: round.value?.remindable, resend: round.value?.remindable }));

/** While it is being chosen. */
const dueDate = ref<string>();
watch(
  () => round.value?.closed,
  () => (dueDate.value = undefined),
);

const extend = useTemplateRef('extend');
watch(dueDate, (day) => day === undefined && extend.value?.ref?.focus());

const change = (to: RoundChange): Promise<void> =>
  run(async () => {
    await api.patch(`${path}/round`, to);
    dueDate.value = undefined;
    store.accept(await api.get<Task>(path));
    await state.reload();
  });

async function close(): Promise<void> {
  if (await confirmed({ title: t.closeRound, text: t.closeText, action: t.closeRound })) await change({ closed: true });
}
</script>

<template>
  <section class="stack" :aria-label="t.round">
    <LoadState v-slot="{ data }" :load="state.data ? { ...state, error: undefined } : state">
      <div class="cluster spread">
        <h3>{{ t.round }}</h3>
        <div class="cluster">
          <ElButton
            type="primary"
            :icon="Finished"
            :disabled="data.round.returned === 0"
            :loading="busy"
            @click="merge"
          >
            {{ t.merge }}
          </ElButton>
          <WriteMailButton
            v-if="!data.round.closed && data.round.remindable.length > 0"
            :icon="Bell"
            :split-id="task.task_id"
            :start="reminder"
            :send="remind"
          >
            {{ t.remind(data.round.remindable.length) }}
          </WriteMailButton>
        </div>
      </div>
      <FigureRow :figures="figuresOf(data.round)" />
      <p v-if="unaddressed > 0" class="soft small">{{ t.unaddressed(unaddressed) }}</p>

      <div class="cluster">
        <p class="soft small">
          {{ data.round.closed ? t.isClosed : data.round.due_date && t.dueOn(formatDay(data.round.due_date)) }}
          {{ t.keptUntil(formatMoment(data.round.kept_until)) }}
        </p>
        <ElButton v-if="data.round.closed" link type="primary" @click="change({ closed: false })">{{
          t.reopen
        }}</ElButton>
        <template v-else>
          <ElButton ref="extend" link type="primary" :icon="Calendar" @click="dueDate = data.round.due_date ?? ''">{{
            t.extend
          }}</ElButton>
          <ElButton link type="primary" @click="close">{{ t.closeRound }}</ElButton>
        </template>
      </div>
      <form
        v-if="dueDate !== undefined"
        v-focus
        class="cluster"
        @keydown.esc="dueDate = undefined"
        @submit.prevent="change({ due_date: dueDate })"
      >
        <ElInput v-model="dueDate" class="day" type="date" required :aria-label="t.newDueDate" />
        <ElButton type="primary" native-type="submit" :loading="busy">{{ t.save }}</ElButton>
        <ElButton @click="dueDate = undefined">{{ common.cancel }}</ElButton>
      </form>

      <ReturnList
        v-model="page"
        :split-id="task.task_id"
        :returns="data.returns"
        :closed="data.round.closed"
        @handed-in="state.reload"
      />
    </LoadState>
  </section>
</template>

<style scoped>
.day {
  width: 170px;
}
</style>
