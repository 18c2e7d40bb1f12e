<script setup lang="ts">
import { Delete, Link } from '@element-plus/icons-vue';
import { ElButton, ElCheckbox, ElInput, ElInputTag, ElOption, ElSelect } from 'element-plus';
import { ref } from 'vue';
import type { Draft } from './drafts.js';
import { t, typeNames } from './words.js';

/** `stored`: its column exists, and a new name would mean a new column. */
defineProps<{ stored: boolean; samples?: string[]; warning?: string; targets: Record<string, string> }>();
defineEmits<{ remove: [] }>();
const draft = defineModel<Draft>({ required: true });
const isReferring = ref(false);
</script>

<template>
  <div class="field" role="group" :aria-label="draft.title || t.newField">
    <ElInput v-model="draft.title" :aria-label="t.header" :placeholder="t.header" maxlength="200" required />
    <ElInput v-model="draft.name" :aria-label="t.column" :placeholder="draft.title || t.column" :disabled="stored" />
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
        :aria-label="t.setReference(draft.title)"
        @click="isReferring = true"
      />
      <ElButton text :icon="Delete" :aria-label="t.remove(draft.title)" @click="$emit('remove')" />
    </div>
    <ElInputTag
      v-if="draft.type === 'choice'"
      v-model="draft.choices"
      class="whole"
      :aria-label="t.choices"
      :placeholder="t.choices"
    />
    <div v-if="isReferring || draft.reference" class="whole cluster reference">
      <span class="soft small" aria-hidden="true">{{ t.refersTo }}</span>
      <ElSelect
        v-model="draft.reference"
        :aria-label="t.refersTo"
        :empty-values="[undefined]"
        @change="isReferring = true"
      >
        <ElOption value="" :label="t.refersToNothing" />
        <ElOption v-for="(label, target) in targets" :key="target" :value="target" :label="label" />
      </ElSelect>
    </div>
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
.reference .el-select {
  flex: 0 1 360px;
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
