<script setup lang="ts">
import { ElButton } from 'element-plus';
import { shallowRef } from 'vue';
import type { DatasetRules } from '#contract';
import SubmitForm from '../../account/SubmitForm.vue';
import { api, type Versioned } from '../../api/client.js';
import { isRefusal } from '../../api/problem.js';
import { common } from '../../ui/words.js';
import { adminWords } from '../words.js';
import AccessFields from './AccessFields.vue';
import { mergedRules, ruleChanges } from './rules.js';
import StaleNote from './StaleNote.vue';
import { t } from './words.js';

const props = defineProps<{ path: string; loaded: Versioned<DatasetRules> }>();
const emit = defineEmits<{ close: [] }>();

/** What the edits were made on, and so the version that a save names. */
let base = props.loaded;
const rules = shallowRef(base.body);
const missed = shallowRef<string[]>();

async function save(): Promise<void> {
  missed.value = undefined;
  try {
    await api.put(props.path, rules.value, base.version);
    emit('close');
  } catch (error) {
    if (!isRefusal(error, 'precondition_failed')) throw error;
    const current = await api.getVersioned<DatasetRules>(props.path);
    missed.value = ruleChanges(base.body, current.body);
    rules.value = mergedRules(base.body, rules.value, current.body);
    base = current;
  }
}
</script>

<template>
  <SubmitForm :action="adminWords.save" :send="save">
    <AccessFields v-model="rules" />
    <p class="soft small">{{ t.losingNote }}</p>
    <StaleNote v-if="missed" :changes="missed" />
    <template #beside
      ><ElButton @click="emit('close')">{{ common.cancel }}</ElButton></template
    >
  </SubmitForm>
</template>
