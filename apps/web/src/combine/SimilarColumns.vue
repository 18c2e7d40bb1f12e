<script setup lang="ts">
import { ElButton, ElForm, ElFormItem, ElOption, ElSelect } from 'element-plus';
import { computed, reactive } from 'vue';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import { common } from '../ui/words.js';
import { t } from './words.js';

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();
const doubts = computed(() => props.action.similar_columns!);

/** For each doubt, the title that was picked. Empty for a column of its own. */
const picked = reactive(doubts.value.map(({ candidates }) => candidates[0]));

function submit(): void {
  const now = Object.fromEntries(doubts.value.map(({ title }, at) => [title, picked[at] || null]));
  emit('answer', { same_columns: { ...(props.task.options.same_columns as object | undefined), ...now } });
}
</script>

<template>
  <ElForm label-position="top" @submit.prevent="submit">
    <ElFormItem v-for="({ title, file, sample, candidates }, at) in doubts" :key="at" :label="t.columnOf(title, file)">
      <ElSelect v-model="picked[at]" :empty-values="[undefined]">
        <ElOption
          v-for="candidate in candidates.filter(Boolean)"
          :key="candidate"
          :value="candidate"
          :label="t.sameAs(candidate)"
        />
        <ElOption value="" :label="t.ownColumn" />
      </ElSelect>
      <p class="soft small">{{ sample.join(' · ') }}</p>
    </ElFormItem>
    <ElButton type="primary" size="large" native-type="submit" :disabled="busy">{{ common.continue }}</ElButton>
  </ElForm>
</template>

<style scoped>
form {
  max-width: 460px;
}
</style>
