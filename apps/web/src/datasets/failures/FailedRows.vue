<script setup lang="ts">
import { Download } from '@element-plus/icons-vue';
import { ElButton, ElCheckbox } from 'element-plus';
import { computed, ref, watch } from 'vue';
import type { FailurePage, Task } from '#contract';
import { api, apiUrl } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import { useSuccessor } from '../../tasks/useSuccessor.js';
import LoadState from '../../ui/LoadState.vue';
import PageTurner from '../../ui/PageTurner.vue';
import ToneNote from '../../ui/ToneNote.vue';
import FailureGrid from './FailureGrid.vue';
import FixedWorkbookButton from './FixedWorkbookButton.vue';
import { useFixes } from './useFixes.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const path = `/tasks/${props.task.task_id}/failures`;

const page = ref(1);
const failures = useLoad(() => api.get<FailurePage>(path, { page: page.value, page_size: 20 }));

const fixes = props.task.kind === 'import' ? useFixes(props.task.task_id) : undefined;
const title = computed(() => (fixes ? t.title : t.untouched));
/** Rows that a retry or a fixed file has got in are no longer listed. */
const mended = computed(() => (failures.data ? props.task.result!.failure_count - failures.data.total : 0));

// For a row that already exists the cure is an option, not an edit. Once offered, it stays through paging.
const someExist = ref(false);
const update = ref(false);
watch(
  () => failures.data?.items.some(({ errors }) => errors.some(({ code }) => code === 'already_exists')),
  (found) => (someExist.value ||= Boolean(found)),
);

const { busy, start } = useSuccessor(() => props.task);
function retry(): Promise<void> {
  const options = update.value ? { update_existing: true } : {};
  return start('retry', { fixes: fixes?.list.value, options }, fixes?.clear);
}
</script>

<template>
  <ToneNote v-if="failures.data?.total === 0" tone="success">{{ t.allMended }}</ToneNote>
  <section v-else class="stack failures" :aria-label="title">
    <div class="cluster spread">
      <h2>{{ title }}</h2>
      <div v-if="failures.data" class="cluster">
        <ElButton tag="a" :icon="Download" :href="apiUrl(`${path}.xlsx`)" download>{{ t.download }}</ElButton>
        <FixedWorkbookButton v-if="fixes" :task="task" :update="update" />
        <ElButton
          v-if="fixes"
          :type="fixes.list.value.length > 0 || update ? 'primary' : undefined"
          :loading="busy"
          @click="retry"
        >
          {{ t.retry(fixes.list.value.length) }}
        </ElButton>
      </div>
    </div>
    <p v-if="mended > 0">{{ t.someMended(mended) }}</p>
    <p v-if="fixes" class="soft">{{ fixes.list.value.length > 0 ? t.unsent : t.lead }}</p>
    <ElCheckbox v-if="fixes && someExist" v-model="update">{{ t.retryUpdating }}</ElCheckbox>
    <LoadState v-slot="{ data }" :load="failures">
      <FailureGrid :key="data.page" :label="title" :failures="data" :fixes="fixes" />
      <PageTurner v-model="page" :of="data" />
    </LoadState>
  </section>
</template>

<style scoped>
.failures {
  gap: 12px;
  margin-top: 8px;
}
</style>
