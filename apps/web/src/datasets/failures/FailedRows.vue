<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton, ElCheckbox } from 'element-plus';
import { computed, ref, watch } from 'vue';
import type { Dismissal, FailureFilter, FailurePage, FailureReason, Task } from '#contract';
import { api, apiUrl } from '../../api/client.js';
import { useAction } from '../../api/useAction.js';
import { useLoad } from '../../api/useLoad.js';
import { useSuccessor } from '../../tasks/useSuccessor.js';
import LoadState from '../../ui/LoadState.vue';
import PageTurner from '../../ui/PageTurner.vue';
import ToneNote from '../../ui/ToneNote.vue';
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
  const [{ items }, { total, dismissed }] = await Promise.all([
    api.get<{ items: FailureReason[] }>(`${path}/tally`),
    api.get<FailurePage>(path, { page_size: 1 }),
  ]);
  return { reasons: items, total, dismissed };
});

const fixes = props.task.kind === 'import' ? useFixes(props.task.task_id) : undefined;
const title = computed(() => (fixes ? t.title : t.untouched));
/** Rows that a retry or a fixed file has got in are no longer listed. */
const mended = computed(() =>
  tally.data ? props.task.result!.failure_count - tally.data.total - tally.data.dismissed : 0,
);

// For a row that already exists, or was held back, the cure is an option, not an edit.
const someFail = (code: string): boolean => tally.data?.reasons.some((reason) => reason.code === code) ?? false;
const update = ref(false);
const overwrite = ref(false);

const { busy, start } = useSuccessor(() => props.task);
function retry(): Promise<void> {
  const options = { ...(update.value && { update_existing: true }), ...(overwrite.value && { outdated: 'overwrite' }) };
  return start('retry', { fixes: fixes?.list.value, replacements: fixes?.replacements.value, options }, fixes?.clear);
}

const { run } = useAction();
/** Without a dismissal, it lists the dismissed rows again. */
const dismiss = (which?: Dismissal): Promise<void> =>
  run(async () => {
    await (which ? api.post(`${path}/dismissed`, which) : api.delete(`${path}/dismissed`));
    await Promise.all([failures.reload(), tally.reload()]);
    if (failures.data?.total === 0) filter.value = {};
  });
</script>

<template>
  <ToneNote v-if="tally.data?.total === 0 && !tally.data.dismissed" tone="success">{{ t.allMended }}</ToneNote>
  <section v-else class="stack failures" :aria-label="title">
    <div class="cluster spread">
      <h2>{{ title }}</h2>
      <div v-if="tally.data?.total" class="cluster">
        <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}.xlsx`)" download>{{ t.download }}</ElButton>
        <FixedWorkbookButton v-if="fixes" :task="task" :update="update" :overwrite="overwrite" />
        <ElButton
          v-if="fixes"
          :type="fixes.count.value > 0 || update || overwrite ? 'primary' : undefined"
          :loading="busy"
          @click="retry"
        >
          {{ t.retry(Math.min(fixes.count.value, tally.data.total)) }}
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
          :label="title"
          :failures="data"
          :fixes="fixes"
          @dismiss="dismiss({ rows: [$event] })"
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
