<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton, ElCheckbox } from 'element-plus';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import type { Dismissal, FailureFilter, FailurePage, FailureReason, Task } from '#contract';
import { api, apiUrl } from '../../api/client.js';
import { useAction } from '../../api/useAction.js';
import { useLoad } from '../../api/useLoad.js';
import LoadState from '../../ui/LoadState.vue';
import PageTurner from '../../ui/PageTurner.vue';
import ToneNote from '../../ui/ToneNote.vue';
import { useRetry } from '../useRetry.js';
import FailureGrid from './FailureGrid.vue';
import FailureTally from './FailureTally.vue';
import FixedWorkbookButton from './FixedWorkbookButton.vue';
import { useFixes } from './useFixes.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}/failures`;

const page = ref(1);
const filter = ref<FailureFilter>({});
watch(filter, () => (page.value = 1), { flush: 'sync' });
const failures = useLoad(() => api.get<FailurePage>(path, { ...filter.value, page: page.value, page_size: 20 }));
const tally = useLoad(async () => {
  const [{ items }, { total, dismissed, undone }] = await Promise.all([
    api.get<{ items: FailureReason[] }>(`${path}/tally`),
    api.get<FailurePage>(path, { page_size: 1 }),
  ]);
  return { reasons: items, total, dismissed, undone };
});

const { isAllowed, busy, retry } = useRetry(() => props.task);
const isImport = props.task.kind === 'import';
const typed = useFixes(props.task.task_id);
const fixes = computed(() => (isImport && isAllowed.value ? typed : undefined));
const title = computed(() => (isImport ? t.title : t.untouched));
/** Rows that a retry or a fixed file has got in are no longer listed. */
const mended = computed(() =>
  tally.data ? props.task.result!.failure_count - tally.data.total - tally.data.dismissed : 0,
);

// For a row that already exists, or was held back, the cure is an option, not an edit.
const someFail = (code: string): boolean => tally.data?.reasons.some((reason) => reason.code === code) ?? false;
const update = ref(false);
const overwrite = ref(false);

const corrected = computed(() => Math.min(typed.count.value, tally.data?.total ?? 0));
/** A retry runs every row that is not in, and those may be more than the failed ones. */
const retryLabel = computed(() => {
  const { status, error_code } = props.task;
  if (status !== 'partial_success' && error_code !== 'all_rows_failed') return t.retryRest(corrected.value);
  return tally.data?.undone ? t.retryUndone(corrected.value) : t.retry(corrected.value);
});

const grid = useTemplateRef('grid');
const retryButton = useTemplateRef('retryButton');
/** After a page's last bad cell come the next page's, and at last the button that sends them. */
function goOn({ page: shown, page_size, total }: FailurePage): void {
  if (shown * page_size >= total) return retryButton.value?.ref?.focus();
  watch(grid, () => grid.value?.editBadCellAfter(0), { once: true, flush: 'post' });
  page.value = shown + 1;
}

const { run } = useAction();
/** Without a dismissal, it lists the dismissed rows again. */
const dismiss = (which?: Dismissal): Promise<void> =>
  run(async () => {
    await (which ? api.post(`${path}/dismissed`, which) : api.delete(`${path}/dismissed`));
    await Promise.all([failures.reload(), tally.reload()]);
    if (failures.data?.total === 0) filter.value = {};
  });

/** Its button goes with the row, so the keyboard goes on to what is left to correct. */
async function dismissRow(row: number): Promise<void> {
  await dismiss({ rows: [row] });
  await nextTick();
  if (!grid.value?.editBadCellAfter(row)) retryButton.value?.ref?.focus();
}
</script>

<template>
  <ToneNote v-if="tally.data?.total === 0 && !tally.data.dismissed" tone="success">{{ t.allMended }}</ToneNote>
  <section v-else class="stack failures" :aria-label="title">
    <div class="cluster spread">
      <h2>{{ title }}</h2>
      <div v-if="tally.data?.total" class="cluster">
        <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}.xlsx`, { headers: 'labels' })" download>{{
          t.download
        }}</ElButton>
        <FixedWorkbookButton v-if="fixes" :task="task" :update="update" :overwrite="overwrite" :unsent="corrected" />
        <ElButton
          v-if="fixes"
          ref="retryButton"
          :type="fixes.count.value > 0 || update || overwrite ? 'primary' : undefined"
          :loading="busy"
          @click="retry({ ...(update && { update_existing: true }), ...(overwrite && { outdated: 'overwrite' }) })"
        >
          {{ retryLabel }}
        </ElButton>
      </div>
    </div>
    <p v-if="mended > 0">{{ t.someMended(mended) }}</p>
    <p v-if="tally.data?.dismissed" class="cluster">
      {{ t.dismissed(tally.data.dismissed) }}
      <ElButton link type="primary" @click="dismiss()">{{ t.listAgain }}</ElButton>
    </p>
    <template v-if="tally.data?.total !== 0">
      <p v-if="fixes" class="soft">{{ fixes.count.value > 0 ? t.unsent : t.lead }}</p>
      <ElCheckbox v-if="fixes && someFail('already_exists')" v-model="update">{{ t.retryUpdating }}</ElCheckbox>
      <ElCheckbox v-if="fixes && someFail('changed_since')" v-model="overwrite">{{ t.overwrite }}</ElCheckbox>
      <LoadState v-slot="{ data }" :load="failures">
        <FailureTally
          v-if="tally.data && tally.data.total > 1"
          v-model="filter"
          :reasons="tally.data.reasons"
          :columns="data.columns"
          :fixes="fixes"
          @dismiss="dismiss"
        />
        <FailureGrid
          :key="data.page"
          ref="grid"
          :label="title"
          :failures="data"
          :fixes="fixes"
          @dismiss="dismissRow"
          @passed="goOn(data)"
        />
        <PageTurner v-model="page" :of="data" />
      </LoadState>
    </template>
  </section>
</template>

<style scoped>
.failures {
  gap: 12px;
  margin-top: 8px;
}
</style>
