<script setup lang="ts">
import { Pointer } from '@element-plus/icons-vue';
import { ElButton, ElForm, ElFormItem, ElOption, ElSelect } from 'element-plus';
import { computed, ref, watch } from 'vue';
import type { ColumnSummary } from '#contract';
import { askedIn } from '../collect/asked.js';
import FillInFields from '../collect/FillInFields.vue';
import ContactFields from '../delivery/ContactFields.vue';
import { contactsIn, secretLetters } from '../delivery/contacts.js';
import RecipeOffer from '../delivery/RecipeOffer.vue';
import { usePurpose } from '../start/purposes.js';
import { type Answer, withAnswer } from '../tasks/commands.js';
import { optionNames } from '../tasks/option-names.js';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import EmptyState from '../ui/EmptyState.vue';
import { rowRuns } from '../ui/sheet/layout.js';
import SheetViewer from '../ui/sheet/SheetViewer.vue';
import ColumnToggles from './ColumnToggles.vue';
import { answerOf, choicesIn } from './choices.js';
import GroupBars from './GroupBars.vue';
import { answerForColumns, leftOutOf, wishesIn } from './left-out-columns.js';
import SheetRolesOffer from './SheetRolesOffer.vue';
import SplitOptions from './SplitOptions.vue';
import { t } from './words.js';

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const purpose = usePurpose();
const preview = computed(() => props.action.preview!);
const columns = computed(() => props.action.columns!);
/** After a step back or a slip, the form is as it was sent. */
const before = withAnswer(props.task.options, props.action.last_answer);
const choices = ref(choicesIn(before));
const contacts = ref(contactsIn(before));
const asked = ref(askedIn(before));

const sharedRows = computed(() =>
  rowRuns(preview.value, choices.value.footer === 'keep' ? ['title', 'header', 'footer'] : ['title', 'header']),
);

const letters = ref(
  [before.column].flat().flatMap((name) => columns.value.find(({ value }) => value === name)?.letter ?? []),
);
const picked = computed(() =>
  letters.value.flatMap((letter) => columns.value.find((column) => column.letter === letter) ?? []),
);

const wishes = ref(wishesIn(before, columns.value));
const dropsHidden = computed(() => choices.value.output === 'files' && !choices.value.rows_per_file);
const leftOut = computed(() =>
  leftOutOf(columns.value, wishes.value, dropsHidden.value)
    .map(({ letter }) => letter)
    .concat(secretLetters(contacts.value, columns.value)),
);

watch(
  () => preview.value.sheet,
  () => {
    letters.value = [];
    wishes.value = {};
    choices.value.sheet_roles = undefined;
  },
);
watch(letters, () => letters.value.length > 0 && (choices.value.rows_per_file = null));
watch(
  () => choices.value.rows_per_file,
  (rows) => {
    if (!rows) return;
    letters.value = [];
    // Without a column, other sheets have nothing to be split by.
    if (choices.value.other_sheets === 'split') choices.value.other_sheets = 'drop';
  },
);

function pick({ letter }: ColumnSummary, alongside: boolean): void {
  if (!alongside) letters.value = [letter];
  else if (letters.value.includes(letter)) letters.value = letters.value.filter((other) => other !== letter);
  else letters.value = [...letters.value, letter];
}

const collects = computed(() => purpose.value === 'collect' && choices.value.output === 'files');
const asSheets = computed(() => choices.value.output === 'sheets');
const names = computed(() => ({
  action: props.action,
  fileName: props.task.file_name ?? '',
  picked: picked.value,
  needsWorkbook: Boolean(contacts.value.password_column ?? asked.value.fill_in),
}));

const ready = computed(
  () => (picked.value.length > 0 || Boolean(choices.value.rows_per_file)) && !(collects.value && !asked.value.fill_in),
);

function submit(more: Answer): void {
  if (!ready.value) return;
  const values = picked.value.map(({ value }) => value);
  // The sheet on screen is the one meant, also where the job would have had to ask.
  const sheet = preview.value.sheets.length > 1 ? { sheet: preview.value.sheet } : {};
  const sent = answerForColumns(columns.value, wishes.value, dropsHidden.value);
  emit('answer', { ...sheet, ...answerOf(values, choices.value), ...sent, ...contacts.value, ...asked.value, ...more });
}

const review = (key?: string): void => submit({ review: true, preview_key: key ?? null });
</script>

<template>
  <div class="picker">
    <RecipeOffer v-bind="props" @answer="emit('answer', $event)" />
    <div class="stack source">
      <SheetViewer
        :preview="preview"
        :busy="busy"
        :pickable="columns"
        :picked="letters"
        :left-out="leftOut"
        @pick="pick"
        @revise="emit('revise', $event)"
      >
        <template v-if="sharedRows.length > 0" #default>{{ t.sharedRows(sharedRows, asSheets) }}</template>
      </SheetViewer>
      <ColumnToggles :columns="columns" :left-out="leftOut" @wish="(letter, leaveOut) => (wishes[letter] = leaveOut)" />
      <SheetRolesOffer
        v-if="action.roles"
        :key="preview.sheet"
        v-model="choices.sheet_roles"
        :offers="action.roles"
        :picked="picked"
        :choices="choices"
      />
    </div>

    <ElForm class="stack side" label-position="top" @submit.prevent="submit({ review: null })">
      <ElFormItem :label="optionNames.column">
        <ElSelect v-model="letters" multiple :multiple-limit="16" :placeholder="t.stepChoose">
          <ElOption v-for="{ letter, title } in columns" :key="letter" :value="letter" :label="title || letter" />
        </ElSelect>
      </ElFormItem>

      <!-- What the person came for stands first. -->
      <FillInFields v-if="collects" v-model="asked" :columns="columns" :left-out="[...leftOut, ...letters]" required />
      <ContactFields v-if="purpose === 'send'" v-model="contacts" :task="task" :columns="columns" />

      <div class="stack" aria-live="polite">
        <p v-if="choices.rows_per_file" class="soft">{{ t.bySizeText(choices.rows_per_file, asSheets) }}</p>
        <EmptyState
          v-else-if="picked.length === 0"
          class="hint"
          :icon="Pointer"
          :title="t.pickColumn"
          :text="t.pickColumnText"
        />
        <GroupBars
          v-for="column in picked"
          :key="column.letter"
          :column="column"
          :short="picked.length > 1"
          @show="review"
        />
        <p v-if="picked.length === 1" class="soft small">{{ t.clickGroup(asSheets) }}</p>
        <p v-else-if="picked.length > 1" class="soft small">{{ t.combinations(asSheets) }}</p>
      </div>

      <ContactFields v-if="purpose !== 'send'" v-model="contacts" :task="task" :columns="columns" />
      <FillInFields
        v-if="choices.output === 'files' && !collects"
        v-model="asked"
        :columns="columns"
        :left-out="[...leftOut, ...letters]"
      />
      <SplitOptions
        v-model="choices"
        :task="task"
        :preview="preview"
        :names="names"
        :busy="busy"
        @revise="emit('revise', $event)"
      />
      <div class="go">
        <ElButton size="large" :disabled="!ready" @click="review()">{{ t.previewPart }}</ElButton>
        <ElButton type="primary" size="large" native-type="submit" :disabled="!ready">{{ t.split }}</ElButton>
      </div>
    </ElForm>
  </div>
</template>

<style scoped>
.picker {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 300px;
  align-items: start;
  gap: 20px 28px;
}
.side :deep(.el-form-item) {
  margin: 0;
}
.side :deep(:is(input, button, summary)) {
  scroll-margin-bottom: 80px;
}
.hint {
  padding: 24px 0;
}
.hint :deep(h2) {
  font-size: 15px;
}
/* Stays within reach under a long list of options, and on a phone. */
/* The field that has the keyboard is scrolled clear of the buttons. */
.side :deep(:is(input, summary)) {
  scroll-margin-bottom: 80px;
}
.go {
  position: sticky;
  bottom: var(--notices, 0);
  z-index: 2;
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 8px;
  margin: -8px 0 -12px;
  padding: 8px 0 12px;
  border-radius: 4px; /* a square layer shows hairlines at its sides on a screen scaled to 150% */
  background: var(--surface);
}
@media (min-width: 861px) {
  .source {
    position: sticky;
    top: 16px;
  }
}
@media (max-width: 860px) {
  .picker {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
