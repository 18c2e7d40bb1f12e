<script setup lang="ts">
import { Paperclip } from '@element-plus/icons-vue';
import { ElButton, ElIcon } from 'element-plus';
import { computed } from 'vue';
import type { MailWording, SendOptions, Trial } from '#contract';
import { api } from '../api/client.js';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import TaskDetails from '../tasks/TaskDetails.vue';
import { vArrows } from '../ui/arrows.js';
import DataTable from '../ui/DataTable.vue';
import TrialForm from './TrialForm.vue';
import WriteMailButton from './WriteMailButton.vue';
import { t } from './words.js';

/** How many mails, to whom, with which file, and any one of them as it will look. */
const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const mail = computed(() => props.action.mail!);
const wording = computed((): MailWording => {
  const { subject, body, attach } = props.task.options as SendOptions;
  return { subject, body, attach };
});
const columns = computed(() => [
  { name: 'email', title: t.address, wraps: true },
  { name: 'file', title: t.file, wraps: true },
]);

const sendSample = (to: string): Promise<Trial> =>
  api.post(`/tasks/${props.task.parent_id}/send/sample`, { ...wording.value, to, number: mail.value.shown.number });
</script>

<template>
  <div class="stack">
    <TaskDetails :details="task.details" />
    <div class="pair">
      <div class="stack">
        <DataTable v-arrows class="list" :label="t.recipients" :columns="columns" :rows="mail.recipients">
          <template #email="{ row }">
            <ElButton
              link
              :type="row.number === mail.shown.number ? undefined : 'primary'"
              :aria-label="t.showMail(row.email)"
              :aria-current="row.number === mail.shown.number"
              @click="busy || emit('revise', { preview: row.number })"
            >
              {{ row.email }}
            </ElButton>
            <span v-if="row.again" class="small mark">{{ t.again }}</span>
            <span v-if="row.shared" class="small mark">{{ t.sharedAddress }}</span>
          </template>
        </DataTable>
        <p v-if="mail.count > mail.recipients.length" class="soft small">
          {{ t.moreMails(mail.count - mail.recipients.length) }}
        </p>
      </div>
      <div class="stack">
        <article class="stack letter" :aria-label="t.asMailed" aria-live="polite">
          <h3>{{ mail.shown.subject }}</h3>
          <dl class="small">
            <dt class="soft">{{ t.from }}</dt>
            <dd>{{ mail.shown.from }}</dd>
            <dt class="soft">{{ t.to }}</dt>
            <dd>{{ mail.shown.to }}</dd>
          </dl>
          <p class="text">{{ mail.shown.text }}</p>
          <p v-if="mail.shown.attachment" class="cluster">
            <ElIcon role="img" :aria-label="t.attachment"><Paperclip /></ElIcon>{{ mail.shown.attachment }}
          </p>
        </article>
        <TrialForm :action="t.sendSample" :send="sendSample" />
      </div>
    </div>
    <div class="cluster">
      <ElButton type="primary" size="large" :disabled="busy" @click="emit('answer', { confirm: true, preview: null })">
        {{ action.choices[0].label }}
      </ElButton>
      <WriteMailButton
        size="large"
        :disabled="busy"
        :split-id="task.parent_id!"
        :start="wording"
        :send="async (changed) => emit('revise', { ...changed })"
        >{{ t.changeText }}</WriteMailButton
      >
    </div>
  </div>
</template>

<style scoped>
.list .el-button {
  text-align: left;
  white-space: normal;
}
.pair {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 360px), 1fr));
  gap: var(--gutter);
}
.list {
  max-height: 380px;
  overflow-y: auto;
}
.mark {
  margin-left: 8px;
  color: var(--warning);
}
.letter {
  gap: 12px;
  padding: 16px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--sunken);
}
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 2px 12px;
  overflow-wrap: anywhere;
}
.text {
  white-space: pre-wrap;
}
</style>
