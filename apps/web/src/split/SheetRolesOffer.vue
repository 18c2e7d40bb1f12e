<script setup lang="ts">
import { ElButton } from 'element-plus';
import { computed, ref, watch } from 'vue';
import type { Action, ColumnSummary, SheetRole } from '#contract';
import type { Choices } from './choices.js';
import { t } from './role-words.js';
import SheetRoles from './SheetRoles.vue';

/** Offers roles beside the table. None is taken unasked, since a kept sheet goes to everyone. */
const props = defineProps<{ offers: NonNullable<Action['roles']>; picked: ColumnSummary[]; choices: Choices }>();
const roles = defineModel<Record<string, SheetRole> | undefined>({ required: true });

function roleOf(sheet: string): SheetRole {
  const isHidden = props.offers.some((offer) => offer.sheet === sheet && offer.hidden);
  return new Map(Object.entries(roles.value ?? {})).get(sheet) ?? (isHidden ? 'drop' : props.choices.other_sheets);
}

const proposals = computed(() =>
  props.offers.map((offer) => {
    const other = offer.if_split_by;
    return other && props.picked.some(({ value }) => other.columns.includes(value)) ? { ...offer, ...other } : offer;
  }),
);

/** Proposals that were taken follow a change of the column, so that a sheet of keys is not kept by an earlier click. */
const follows = ref(false);
watch([follows, proposals], () => {
  if (follows.value) roles.value = Object.fromEntries(proposals.value.map(({ sheet, role }) => [sheet, role]));
});

function choose(sheet: string, role: SheetRole): void {
  follows.value = false;
  roles.value = { ...roles.value, [sheet]: role };
}

watch(
  () => props.choices.rows_per_file,
  (rows) => {
    // Without a column, other sheets have nothing to be split by.
    if (rows && roles.value)
      roles.value = Object.fromEntries(Object.entries(roles.value).filter(([, role]) => role !== 'split'));
  },
);
</script>

<template>
  <section class="stack" :aria-label="t.tied">
    <div class="heading">
      <div>
        <h3>{{ t.tied }}</h3>
        <p class="soft small">{{ t.tiedText }}</p>
      </div>
      <ElButton :type="follows ? undefined : 'primary'" plain @click="follows = true">{{ t.useProposed }}</ElButton>
    </div>
    <SheetRoles :offers="proposals" :role-of="roleOf" :can-split="!choices.rows_per_file" @choose="choose" />
  </section>
</template>

<style scoped>
.heading {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 16px;
}
.heading div {
  flex: 1 1 280px;
}
h3 {
  margin: 0;
  font-size: 15px;
  font-weight: 600;
}
</style>
