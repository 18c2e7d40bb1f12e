<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import type { TaskFiles } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { wordFor } from '../i18n/words.js';
import { COLUMN_UNCHOSEN } from '../split/choices.js';
import { t as splitWords } from '../split/words.js';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import DataTable from '../ui/DataTable.vue';
import { common } from '../ui/words.js';
import ListButton from './ListButton.vue';
import { faultNames, t } from './words.js';

/** For parts whose address or password is not clear, and for a list of recipients that is missing. */
const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const path = `/tasks/${props.task.task_id}/files`;
const files = useLoad(() => api.get<TaskFiles>(path));
const columns = computed(() => [
  { name: 'key', title: t.part, wraps: true },
  { name: 'fault', title: t.fault, wraps: true },
  { name: 'values', title: t.found, wraps: true },
]);
</script>

<template>
  <div class="stack">
    <DataTable v-if="action.unclear" class="unclear" :label="t.unclear" :columns="columns" :rows="action.unclear">
      <template #key="{ row }">{{ row.key.map((text) => text || common.blank).join(' · ') }}</template>
      <template #fault="{ row }">{{ wordFor(faultNames, row.fault) }}</template>
      <template #values="{ row }">{{ row.values.join(', ') }}</template>
    </DataTable>
    <div class="cluster">
      <ListButton
        type="primary"
        :task="task"
        :label="files.data?.extra_files.length ? t.replaceList : t.addList"
        @added="emit('answer', {})"
      />
      <p class="soft small">{{ t.listHint }}</p>
    </div>
    <div v-if="action.unclear" class="cluster">
      <ElButton class="anyway" :disabled="busy" @click="emit('answer', { [action.option]: action.choices[0].value })">
        {{ action.choices[0].label }}
      </ElButton>
      <ElButton text :icon="ArrowLeft" :disabled="busy" @click="emit('answer', COLUMN_UNCHOSEN)">{{
        splitWords.otherColumn
      }}</ElButton>
    </div>
  </div>
</template>

<style scoped>
.unclear {
  max-height: 360px;
  overflow-y: auto;
}
.anyway {
  height: auto;
  min-height: 32px;
  white-space: normal;
}
</style>
