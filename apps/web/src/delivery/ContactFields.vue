<script setup lang="ts">
import { Close } from '@element-plus/icons-vue';
import { ElButton, ElFormItem, ElOption, ElSelect } from 'element-plus';
import { computed } from 'vue';
import type { ColumnSummary, Task, TaskFiles } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useLoad } from '../api/useLoad.js';
import { usePurpose } from '../start/purposes.js';
import { optionNames } from '../tasks/option-names.js';
import MoreOptions from '../ui/MoreOptions.vue';
import ToneNote from '../ui/ToneNote.vue';
import type { ContactChoices } from './contacts.js';
import ListButton from './ListButton.vue';
import { t } from './words.js';

const OPTIONS = ['email_column', 'password_column'] as const;

const props = defineProps<{ task: Task; columns: ColumnSummary[] }>();
const contacts = defineModel<ContactChoices>({ required: true });
const { run } = useAction();

const path = `/tasks/${props.task.task_id}/files`;
const files = useLoad(() => api.get<TaskFiles>(path));
const list = computed(() => files.data?.extra_files.find(({ field }) => field === 'recipients')?.name);
const removeList = (): Promise<void> => run(() => api.delete(`${path}/recipients`).then(files.reload));

const wasProtected = props.task.details.some(({ code }) => code === 'password_removed');
const startsOpen = wasProtected || usePurpose().value === 'send' || OPTIONS.some((option) => contacts.value[option]);
</script>

<template>
  <MoreOptions :label="t.whoGets" :open="startsOpen || Boolean(files.data?.extra_files.length) || undefined">
    <ToneNote v-if="wasProtected && !contacts.password_column && !list" tone="info">{{ t.wasProtected }}</ToneNote>
    <ElFormItem v-for="option in OPTIONS" :key="option" :label="optionNames[option]">
      <ElSelect
        v-model="contacts[option]"
        clearable
        :value-on-clear="null"
        :placeholder="list ? t.fromList : t.noColumn"
      >
        <ElOption v-for="{ letter, title, value } in columns" :key="letter" :value="value" :label="title || letter" />
      </ElSelect>
    </ElFormItem>
    <p v-if="contacts.password_column" class="soft small">{{ t.passwordHint }}</p>
    <div v-if="list" class="cluster spread">
      <strong class="clipped">{{ list }}</strong>
      <ElButton text :icon="Close" :aria-label="t.removeList(list)" @click="removeList" />
    </div>
    <ListButton v-else :task="task" :label="t.addList" @added="files.reload" />
    <p class="soft small">{{ t.listHint }}</p>
  </MoreOptions>
</template>
