<script setup lang="ts">
import { ElOption, ElSelect } from 'element-plus';
import { computed } from 'vue';
import { type Draft, nameOf } from './drafts.js';
import { labelOf, likelyReferring, type Target } from './targets.js';
import { t } from './words.js';

/** `drafts` are all of this dataset's fields. */
const props = defineProps<{ targets: Target[]; drafts: Draft[] }>();
const draft = defineModel<Draft>({ required: true });

const target = computed(() => props.targets.find(({ reference }) => reference === draft.value.reference));

function choose(reference: string): void {
  draft.value.reference = reference;
  draft.value.referring = target.value ? likelyReferring(target.value, draft.value, props.drafts) : [];
}
</script>

<template>
  <div class="reference">
    <span class="soft small" aria-hidden="true">{{ t.refersTo }}</span>
    <ElSelect :model-value="draft.reference" :aria-label="t.refersTo" :empty-values="[undefined]" @change="choose">
      <ElOption value="" :label="t.refersToNothing" />
      <ElOption v-for="{ reference, label } in targets" :key="reference" :value="reference" :label="label" />
    </ElSelect>
    <template v-if="target && target.fields.length > 1">
      <template v-for="(part, at) in target.fields" :key="nameOf(part)">
        <span class="soft small" aria-hidden="true">{{ t.partIn(labelOf(part)) }}</span>
        <ElSelect v-model="draft.referring[at]" :aria-label="t.partIn(labelOf(part))" :placeholder="t.chooseField">
          <ElOption v-for="own in drafts" :key="own.id" :value="nameOf(own)" :label="labelOf(own)" />
        </ElSelect>
      </template>
    </template>
  </div>
</template>

<style scoped>
.reference {
  display: grid;
  grid-template-columns: fit-content(40%) minmax(0, 360px);
  align-items: center;
  gap: 6px 10px;
  overflow-wrap: anywhere;
}
</style>
