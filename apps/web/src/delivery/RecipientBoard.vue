<script setup lang="ts">
import { Download, Link, Message, Share } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type { BoardView, MailStatus, MailWording, Recipient, SendOptions, Task } from '#contract';
import { api, apiUrl } from '../api/client.js';
import { saveReply } from '../api/save-reply.js';
import { useAction } from '../api/useAction.js';
import ReturnCell from '../collect/ReturnCell.vue';
import { returnStates } from '../collect/words.js';
import { formatMoment } from '../i18n/format.js';
import { usePurpose } from '../start/purposes.js';
import { started } from '../tasks/commands.js';
import { isActive } from '../tasks/connection/store.js';
import { STATUS_TONES } from '../tasks/names.js';
import TaskPanel from '../tasks/TaskPanel.vue';
import { vArrows } from '../ui/arrows.js';
import ChoiceSelect from '../ui/ChoiceSelect.vue';
import DataTable from '../ui/DataTable.vue';
import PageTurner from '../ui/PageTurner.vue';
import SearchBox from '../ui/SearchBox.vue';
import type { Tone } from '../ui/tone.js';
import ToneNote from '../ui/ToneNote.vue';
import { common } from '../ui/words.js';
import { mailWritten } from './mail-written.js';
import RecipientDialog from './RecipientDialog.vue';
import SendDialog from './SendDialog.vue';
import { useBoard } from './useBoard.js';
import { boardViews, t } from './words.js';

const TONES: Record<MailStatus, Tone> = { waiting: 'neutral', sent: 'success', failed: 'danger', uncertain: 'warning' };

/** Each recipient of a finished split, live. For a split that is not meant for anyone yet, it is one button. */
const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}`;
const { busy, run } = useAction();

const collects = Boolean(props.task.options.fill_in);
const isWanted = ref(collects || usePurpose().value === 'send');
const { filter, board, send } = useBoard(props.task.task_id, () => isShown.value);
const isShown = computed((): boolean => {
  const { counts, items = [] } = board.data ?? {};
  return isWanted.value || Boolean(counts?.addressed || counts?.opened) || items.some(({ links }) => links > 0);
});

const columns = computed(() => [
  { name: 'recipient', title: t.recipient, wraps: true },
  { name: 'file', title: t.file, wideOnly: true, wraps: true },
  { name: 'status', title: t.mail },
  { name: 'opened_at', title: t.opened, wideOnly: true },
  ...(collects ? [{ name: 'return_status', title: t.returned, wideOnly: true }] : []),
  { name: 'actions', title: common.actions, end: true },
]);
const views = computed(() =>
  Object.fromEntries(
    Object.entries({ ...boardViews, ...(collects && returnStates) }).map(([view, name]) => [
      view,
      t.viewWithCount(name, board.data?.counts[view as BoardView] ?? 0),
    ]),
  ),
);
const nameOf = ({ name, key, file }: Recipient): string =>
  name ?? (key.map((text) => text || common.blank).join(' · ') || file);

const managed = shallowRef<Recipient>();
/** Whom the mail that is being written is for. Empty for everyone who is waiting. */
const audience = shallowRef<Pick<SendOptions, 'only' | 'resend'>>();

function writeTo({ number, status }: Recipient): void {
  managed.value = undefined;
  audience.value = { only: [number], ...((status === 'sent' || status === 'uncertain') && { resend: [number] }) };
}

// A reminder is begun far above, and on a phone its review would wait out of sight.
const sending = useTemplateRef('sending');
const review = (): HTMLElement | undefined => sending.value?.$el as HTMLElement | undefined;
watch(sending, () => review()?.scrollIntoView({ block: 'nearest' }));
mailWritten.on(() => {
  review()?.focus({ preventScroll: true });
  review()?.scrollIntoView();
});

const startSend = (wording: MailWording): Promise<unknown> =>
  started(api.post(`${path}/send`, { ...wording, ...audience.value }));

const downloadLinks = (): Promise<void> =>
  run(() =>
    saveReply(
      apiUrl(`${path}/links.xlsx`),
      `${props.task.file_name?.replace(/\.\w+$/, '')}-${t.privateLink}.xlsx`,
      'POST',
    ),
  );
</script>

<template>
  <div v-if="board.data && !isShown">
    <ElButton :icon="Share" @click="isWanted = true">{{ t.share }}</ElButton>
  </div>
  <section v-else-if="board.data" class="stack" :aria-label="t.recipients" @focusin="isWanted = true">
    <div class="cluster spread">
      <div>
        <h3>{{ t.recipients }}</h3>
        <p class="soft small figures">
          {{ board.data.counts.addressed > 0 ? t.tally(board.data.counts) : t.tallyOfLinks(board.data.counts) }}
        </p>
      </div>
      <div class="cluster">
        <ElButton
          :type="board.data.counts.addressed > 0 ? 'primary' : undefined"
          :icon="Message"
          :disabled="send && isActive(send)"
          @click="audience = {}"
        >
          {{ t.sendMail }}
        </ElButton>
        <ElButton :icon="Link" :loading="busy" @click="downloadLinks">{{ t.allLinks }}</ElButton>
      </div>
    </div>

    <TaskPanel v-if="send && isActive(send)" ref="sending" :key="send.task_id" :task="send" />
    <ToneNote v-else-if="send" :tone="STATUS_TONES[send.status]" role="status">{{ send.message }}</ToneNote>

    <div class="cluster">
      <SearchBox v-model="filter.q" :label="t.search" />
      <ChoiceSelect v-model="filter.status" :label="t.everyone(board.data.counts.all)" :choices="views" />
      <ElButton
        tag="a"
        text
        :icon="Download"
        :href="apiUrl(`${path}/recipients.xlsx`, { q: filter.q, status: filter.status })"
        download
      >
        {{ t.exportBoard }}
      </ElButton>
    </div>
    <DataTable v-if="board.data.total > 0" v-arrows :label="t.recipients" :columns="columns" :rows="board.data.items">
      <template #recipient="{ row }">
        <p>{{ nameOf(row) }}</p>
        <p class="soft small address">{{ row.email ?? t.noAddress }}</p>
      </template>
      <template #status="{ row }">
        <template v-if="row.email">
          <strong class="status" :class="`tone-${TONES[row.status]}`">{{ boardViews[row.status] }}</strong>
          <p v-if="row.reason" class="soft small reason">{{ row.reason }}</p>
        </template>
        <p v-if="row.opened_at" class="small narrow-only">{{ t.opened }}</p>
        <div v-if="collects" class="narrow-only"><ReturnCell :recipient="row" /></div>
      </template>
      <template #opened_at="{ row }">{{ row.opened_at && formatMoment(row.opened_at) }}</template>
      <template #return_status="{ row }"><ReturnCell :recipient="row" /></template>
      <template #actions="{ row }">
        <ElButton link type="primary" :aria-label="t.manageOne(nameOf(row))" @click="managed = row">{{
          t.manage
        }}</ElButton>
      </template>
    </DataTable>
    <p v-else class="soft">{{ t.nobodyFound }}</p>
    <PageTurner v-model="filter.page" :of="board.data" />

    <RecipientDialog
      v-if="managed"
      :split-id="task.task_id"
      :recipient="managed"
      @changed="board.reload"
      @send="writeTo"
      @close="managed = undefined"
    />
    <SendDialog v-if="audience" :split-id="task.task_id" :send="startSend" @close="audience = undefined" />
  </section>
</template>

<style scoped>
.status {
  color: var(--tone);
  font-weight: 600;
  white-space: nowrap;
}
.address,
.reason {
  max-width: 360px;
  white-space: normal;
}
@media (min-width: 641px) {
  .narrow-only {
    display: none;
  }
}
</style>
