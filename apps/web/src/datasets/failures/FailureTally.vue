<script setup lang="ts">
import { ElButton, ElInput } from 'element-plus';
import { computed, ref, useId, watch } from 'vue';
import { type FailureColumn, type FailureFilter, type FailureReason, figure } from '#contract';
import { vArrows } from '../../ui/arrows.js';
import { common } from '../../ui/words.js';
import { headerOf, isDuplicate } from './rows.js';
import type { Fixes } from './useFixes.js';
import { t } from './words.js';

/** The contract's own name for it would bring zod into the page. */
const WHOLE_ROW = '_';

const props = defineProps<{ reasons: FailureReason[]; columns: FailureColumn[]; fixes?: Fixes }>();
const emit = defineEmits<{ dismiss: [filter: FailureFilter] }>();
const filter = defineModel<FailureFilter>({ required: true });
const id = useId();

const columnOf = (field: string | null): FailureColumn | undefined =>
  props.columns.find((column) => column.field?.name === field);
function titleOf({ field }: FailureReason): string {
  const column = columnOf(field);
  return column ? headerOf(column) : t.wholeRow;
}
const isOf = ({ field, code }: FailureReason): boolean =>
  filter.value.field === (field ?? WHOLE_ROW) && filter.value.code === code;
const isChosen = (reason: FailureReason, value?: string): boolean => isOf(reason) && filter.value.value === value;

function choose(reason: FailureReason, value?: string): void {
  filter.value = isChosen(reason, value) ? {} : { field: reason.field ?? WHOLE_ROW, code: reason.code, value };
}

/** What the chosen rows have in common. Those of a reason with one value have that value too. */
const chosen = computed(() => {
  const reason = props.reasons.find(isOf);
  if (!reason) return undefined;
  const wrong = reason.values.find(({ value, rows }) => value === filter.value.value || rows === reason.rows);
  const replacing =
    wrong && reason.field !== null ? { field: reason.field, from: wrong.value, rows: wrong.rows } : undefined;
  return { reason, rows: wrong?.rows ?? reason.rows, replacing };
});

const replacedBy = computed(
  () => chosen.value?.replacing && props.fixes?.replacing(chosen.value.replacing.field, chosen.value.replacing.from),
);
const replacement = ref('');
watch([filter, replacedBy], () => (replacement.value = replacedBy.value ?? ''));
</script>

<template>
  <div class="stack tally" role="group" :aria-label="t.reasons">
    <div v-arrows class="stack tally">
      <div v-for="reason in reasons" :key="`${reason.field} ${reason.code}`" class="cluster">
        <button type="button" class="reason" :aria-pressed="isChosen(reason)" @click="choose(reason)">
          <strong class="figures">{{ figure(reason.rows) }}</strong>
          {{ titleOf(reason) }} · {{ reason.message }}
        </button>
        <template v-for="{ value, rows } in reason.values" :key="value">
          <button
            v-if="value"
            type="button"
            class="value small"
            :aria-pressed="isChosen(reason, value)"
            @click="choose(reason, value)"
          >
            <span class="clipped">{{ value }}</span>
            <span class="soft figures">×{{ figure(rows) }}</span>
          </button>
        </template>
      </div>
    </div>

    <div v-if="chosen" class="cluster spread chosen">
      <ElButton v-if="fixes && isDuplicate(chosen.reason)" @click="emit('dismiss', filter)">{{
        t.dismissAll(chosen.rows)
      }}</ElButton>
      <form
        v-else-if="fixes && chosen.replacing"
        class="cluster"
        @submit.prevent="fixes.replace(chosen.replacing, replacement)"
      >
        <label :for="id">{{
          t.replace(chosen.replacing.from ? `“${chosen.replacing.from}”` : common.blank, chosen.rows)
        }}</label>
        <ElInput :id="id" v-model="replacement" :list="`${id}-choices`" autocomplete="off" />
        <datalist :id="`${id}-choices`">
          <option v-for="choice in columnOf(chosen.reason.field)?.field?.choices" :key="choice" :value="choice" />
        </datalist>
        <ElButton native-type="submit">{{ t.replaceAction }}</ElButton>
        <ElButton v-if="replacedBy !== undefined" text @click="fixes.replace(chosen.replacing)">{{
          t.takeBack
        }}</ElButton>
      </form>
      <ElButton text @click="filter = {}">{{ t.showAll }}</ElButton>
    </div>
  </div>
</template>

<style scoped>
.tally {
  gap: 6px;
}
.reason,
.value {
  display: inline-flex;
  gap: 6px;
  padding: 4px 10px;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background: var(--surface);
  color: inherit;
  text-align: left;
  cursor: pointer;
}
.reason {
  font-size: inherit;
}
.value {
  max-width: min(240px, 100%);
  border-color: transparent;
  background: var(--sunken);
}
strong {
  color: var(--danger);
}
[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-tint);
}
.chosen {
  margin-top: 4px;
  padding: 8px 12px;
  border-radius: 10px;
  background: var(--sunken);
}
label {
  overflow-wrap: anywhere;
}
.el-input {
  width: 200px;
}
</style>
