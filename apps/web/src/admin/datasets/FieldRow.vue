<script setup lang="ts">
import { Delete, Link } from '@element-plus/icons-vue';
import { ElButton, ElCheckbox, ElInput, ElInputTag, ElOption, ElSelect } from 'element-plus';
import { computed, ref, watchEffect } from 'vue';
import { language } from '../../i18n/language.js';
import { type Draft, retitle } from './drafts.js';
import ReferenceFields from './ReferenceFields.vue';
import { labelOf, type Target } from './targets.js';
import { t, typeNames } from './words.js';

/** `stored`: its column exists, and a new name would mean a new column. */
defineProps<{ stored: boolean; samples?: string[]; warning?: string; targets: Target[]; drafts: Draft[] }>();
defineEmits<{ remove: [] }>();
const draft = defineModel<Draft>({ required: true });
const title = computed({
  get: () => labelOf(draft.value),
  set: (typed) => retitle(draft.value, language.value, typed),
});

/** Once open, it stays so. */
const isReferring = ref(false);
watchEffect(() => draft.value.reference && (isReferring.value = true));
</script>

<template>
  <div class="field" role="group" :aria-label="title || t.newField">
    <ElInput v-model="title" :aria-label="t.header" :placeholder="t.header" maxlength="200" required />
    <ElInput v-model="draft.name" :aria-label="t.column" :placeholder="title || t.column" :disabled="stored" />
    <ElSelect v-model="draft.type" class="type" :aria-label="t.type">
      <ElOption v-for="(label, type) in typeNames" :key="type" :value="type" :label="label" />
    </ElSelect>
    <div class="cluster switches">
      <ElCheckbox
        :model-value="draft.required || draft.key"
        :disabled="draft.key"
        @change="draft.required = !draft.required"
        >{{ t.required }}</ElCheckbox
      >
      <ElCheckbox v-model="draft.key">{{ t.key }}</ElCheckbox>
      <ElButton
        text
        class="first"
        :icon="Link"
        :title="t.refersTo"
        :aria-label="t.setReference(title)"
        @click="isReferring = true"
      />
      <ElButton text :icon="Delete" :aria-label="t.remove(title)" @click="$emit('remove')" />
    </div>
    <ElInputTag
      v-if="draft.type === 'choice'"
      v-model="draft.choices"
      class="whole"
      :aria-label="t.choices"
      :placeholder="t.choices"
    />
    <ReferenceFields v-if="isReferring" v-model="draft" class="whole" :targets="targets" :drafts="drafts" />
    <p v-if="samples?.length" class="whole soft small clipped">{{ samples.join(' · ') }}</p>
    <p v-if="warning" class="whole small warning" role="status">{{ warning }}</p>
  </div>
</template>

<style scoped>
.field {
  display: grid;
  grid-template-columns: var(--field-columns);
  gap: 6px 10px;
  padding: 12px 0;
  border-top: 1px solid var(--line);
}
.switches {
  flex-wrap: nowrap;
  gap: 0;
  padding-left: 6px;
}
.switches .el-button {
  padding-inline: 10px;
}
.switches .first {
  margin-left: auto;
}
.whole {
  grid-column: 1 / -1;
}
.warning {
  color: var(--warning);
}
@media (max-width: 860px) {
  .type,
  .switches {
    grid-column: 1 / -1;
  }
}
</style>
