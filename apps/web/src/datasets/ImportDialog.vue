<script setup lang="ts">
import { ElButton, ElCheckbox, ElDialog } from 'element-plus';
import { computed, reactive, shallowRef, useTemplateRef, watch } from 'vue';
import type { Dataset } from '#contract';
import { formatBytes } from '../i18n/format.js';
import FileHeading from '../tasks/FileHeading.vue';
import UploadProgress from '../tasks/UploadProgress.vue';
import { useUpload } from '../tasks/useUpload.js';
import FileDrop from '../ui/FileDrop.vue';
import { notify } from '../ui/notices.js';
import ToneNote from '../ui/ToneNote.vue';
import { useFileDrop } from '../ui/useFileDrop.js';
import { common } from '../ui/words.js';
import { t } from './words.js';

const props = defineProps<{ dataset: Dataset }>();
const open = defineModel<boolean>({ required: true });

const upload = useUpload('/imports');
const file = shallowRef<File>();
const wishes = reactive({ update: false, clearBlanks: false, deleteMissing: false, review: false, match: false });

useFileDrop((dropped) => {
  file.value = dropped;
  open.value = true;
});

// Choosing or removing the file takes away the control that did it.
const form = useTemplateRef('form');
watch(file, () => upload.file || form.value?.querySelector('input')?.focus(), { flush: 'post' });

const keyLabel = computed(() =>
  props.dataset.fields.flatMap(({ name, label }) => (props.dataset.key.includes(name) ? label : [])).join(' + '),
);

async function start(): Promise<void> {
  if (!file.value) return;
  const sent = await upload.send(file.value, {
    dataset: props.dataset.name,
    update_existing: wishes.update,
    blanks: wishes.update && wishes.clearBlanks && 'clear',
    missing: wishes.update && wishes.deleteMissing && 'delete',
    review: wishes.review,
    show_mapping: wishes.match,
  });
  // A browser cannot read a chosen file once it is edited, so each try takes a fresh choice.
  file.value = undefined;
  if (!sent) return;
  open.value = false;
  if (sent.created) notify({ tone: 'info', title: t.background, text: t.backgroundText, key: sent.task.task_id });
}

/** An upload that failed behind a closed dialog would go unnoticed. It has a Cancel of its own. */
function closeUnlessSending(close: () => void): void {
  if (!upload.file) close();
}

function reset(): void {
  file.value = undefined;
  upload.error = undefined;
  Object.assign(wishes, { update: false, clearBlanks: false, deleteMissing: false, review: false, match: false });
}
</script>

<template>
  <ElDialog
    v-model="open"
    :title="t.importInto(dataset.title)"
    width="520px"
    align-center
    destroy-on-close
    :before-close="closeUnlessSending"
    @closed="reset"
  >
    <div ref="form" class="stack">
      <ToneNote v-if="upload.error" tone="danger">{{ upload.error }}</ToneNote>
      <UploadProgress v-if="upload.file" class="chosen" :upload="upload" />
      <FileHeading v-else-if="file" class="chosen" :name="file.name">
        <template #note>{{ formatBytes(file.size) }}</template>
        <ElButton text @click="file = undefined">{{ t.remove }}</ElButton>
      </FileHeading>
      <FileDrop v-else @file="file = $event" />

      <div>
        <ElCheckbox v-model="wishes.update">{{ t.update }}</ElCheckbox>
        <p class="soft small under">{{ t.updateText(keyLabel) }}</p>
        <div v-if="wishes.update" class="under">
          <ElCheckbox v-model="wishes.clearBlanks">{{ t.clearBlanks }}</ElCheckbox>
          <div>
            <ElCheckbox v-model="wishes.deleteMissing">{{ t.deleteMissing }}</ElCheckbox>
            <p class="soft small under">{{ t.deleteMissingText }}</p>
          </div>
        </div>
      </div>
      <div>
        <ElCheckbox v-model="wishes.review">{{ t.review }}</ElCheckbox>
        <p class="soft small under">{{ t.reviewText }}</p>
      </div>
      <div>
        <ElCheckbox v-model="wishes.match">{{ t.matchFirst }}</ElCheckbox>
        <p class="soft small under">{{ t.matchFirstText }}</p>
      </div>
    </div>
    <template #footer>
      <ElButton v-if="!upload.file" @click="open = false">{{ common.cancel }}</ElButton>
      <ElButton type="primary" :disabled="!file" :loading="Boolean(upload.file)" @click="start">{{
        t.import
      }}</ElButton>
    </template>
  </ElDialog>
</template>

<style scoped>
.chosen {
  padding: 14px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
.under {
  margin-left: 22px;
}
</style>
