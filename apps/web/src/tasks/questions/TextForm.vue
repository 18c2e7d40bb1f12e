<script setup lang="ts">
import { ElButton, ElInput } from 'element-plus';
import { computed, ref } from 'vue';
import { vFocus } from '../../ui/focus.js';
import { common } from '../../ui/words.js';
import { optionName } from '../option-names.js';
import type { FormEvents, FormProps } from './form.js';
import { t } from './words.js';

const NUMBER_OPTIONS = ['header_row', 'first_row', 'last_row', 'rows_per_file', 'max_files'];

const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const typed = ref('');
const secret = computed(() => props.action.option === 'password');
const numeric = computed(() => NUMBER_OPTIONS.includes(props.action.option));
const submit = (): void => emit('answer', { [props.action.option]: numeric.value ? Number(typed.value) : typed.value });

// Never from under someone who is typing elsewhere.
const takesFocus = !document.activeElement?.matches('input:not([type=file])');
</script>

<template>
  <form class="stack" @submit.prevent="submit">
    <div v-focus="takesFocus" class="entry">
      <ElInput
        v-model="typed"
        :type="numeric ? 'number' : 'text'"
        :show-password="secret"
        :aria-label="optionName(action.option)"
        :placeholder="secret ? optionName(action.option) : t.yourAnswer"
        autocomplete="off"
        required
      />
      <ElButton type="primary" native-type="submit" :loading="busy">{{ common.continue }}</ElButton>
    </div>
    <p v-if="secret" class="soft small">{{ t.passwordNote }}</p>
  </form>
</template>

<style scoped>
.entry {
  display: flex;
  gap: 8px;
  max-width: 420px;
}
form {
  gap: 8px;
}
</style>
