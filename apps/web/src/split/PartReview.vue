<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton, ElFormItem, ElSelectV2 } from 'element-plus';
import { computed, ref } from 'vue';
import { amounts } from '../i18n/format.js';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import TaskDetails from '../tasks/TaskDetails.vue';
import ProgressBar from '../ui/ProgressBar.vue';
import SheetGrid from '../ui/sheet/SheetGrid.vue';
import SheetTabs from '../ui/sheet/SheetTabs.vue';
import { common } from '../ui/words.js';
import { COLUMN_UNCHOSEN } from './choices.js';
import CommonItems from './CommonItems.vue';
import { t } from './words.js';

/** One part as its recipient will get it, and what is kept from everyone. */
const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const part = computed(() => props.action.part!);
const plan = computed(() => props.action.plan!);
const tab = ref<string>();
const preview = computed(() => part.value.sheets.find(({ sheet }) => sheet === tab.value) ?? part.value.sheets.at(0));

const listed = computed(() => {
  const all = plan.value.parts.map(({ key, file, rows, email }) => ({
    value: JSON.stringify(key),
    label: [file, amounts.rows(rows), email].filter(Boolean).join(' · '),
  }));
  const shown = { value: JSON.stringify(part.value.key), label: part.value.file };
  return all.some(({ value }) => value === shown.value) ? all : [...all, shown];
});

// The doubtful items have a list of their own.
const details = computed(() => props.task.details.filter(({ code }) => !code.startsWith('doubtful_')));

const show = (key: string): void => emit('revise', { preview_key: JSON.parse(key) as string[] });
const keep = (ids: string[]): void => emit('revise', { doubtful: null, keep_items: ids.length > 0 ? ids : null });
</script>

<template>
  <div class="review">
    <div class="part" :class="{ busy }">
      <ElFormItem :label="t.asReceived" label-position="top">
        <ElSelectV2
          :model-value="JSON.stringify(part.key)"
          :options="listed"
          :disabled="busy"
          :item-height="48"
          filterable
          @change="show"
        >
          <template #default="{ item }"
            ><span class="two-lines">{{ item.label }}</span></template
          >
        </ElSelectV2>
        <p class="soft small file-name">{{ part.file }}</p>
      </ElFormItem>
      <template v-if="preview">
        <SheetGrid :key="preview.sheet" :preview="preview" unmarked />
        <SheetTabs :sheets="part.sheets.map(({ sheet }) => sheet)" :shown="preview.sheet" @show="tab = $event" />
      </template>
      <ProgressBar v-if="busy" :label="common.loading" />
      <p class="soft small note">{{ t.cellsOnly }}</p>
      <TaskDetails class="note" :details="details" />
    </div>

    <div class="stack">
      <CommonItems v-if="action.items?.length" :items="action.items" :busy="busy" @keep="keep" />
      <p v-else class="soft">{{ t.noItems }}</p>
      <div class="cluster">
        <ElButton
          type="primary"
          size="large"
          :disabled="busy"
          @click="emit('answer', { confirm: true, preview_key: null })"
        >
          {{ t.split }}
        </ElButton>
        <ElButton text :icon="ArrowLeft" :disabled="busy" @click="emit('answer', COLUMN_UNCHOSEN)">
          {{ t.otherColumn }}
        </ElButton>
      </div>
    </div>
  </div>
</template>

<style scoped>
/* Names often differ only in their ends. */
.two-lines {
  display: inline-block;
  max-height: 2.5em;
  overflow: hidden;
  line-height: 1.25;
  vertical-align: middle;
  overflow-wrap: anywhere;
  white-space: normal;
}
.file-name {
  margin-top: 4px;
  line-height: 1.4;
}
@media (min-width: 641px) {
  .file-name {
    display: none;
  }
}
.review {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 320px;
  align-items: start;
  gap: 20px 28px;
}
.part .el-form-item {
  max-width: 420px;
  margin-bottom: 12px;
}
.busy .sheet {
  opacity: 0.5;
  transition: opacity 0.2s 0.15s;
}
.note {
  margin-top: 10px;
}
@media (max-width: 860px) {
  .review {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
