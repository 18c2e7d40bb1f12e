<script setup lang="ts">
import { ref, useTemplateRef, watch, watchEffect } from 'vue';
import { PASSWORD_LENGTH } from '#contract';
import TextField from './TextField.vue';
import { t } from './words.js';

defineProps<{ label: string }>();
const password = defineModel<string>({ required: true });
const repeated = ref('');
const second = useTemplateRef('second');

watch(password, () => password.value || (repeated.value = ''));
// The browser then holds the form back, and says why.
watchEffect(() =>
  second.value?.querySelector('input')?.setCustomValidity(repeated.value === password.value ? '' : t.passwordsDiffer),
);
</script>

<template>
  <TextField
    v-model="password"
    :label="label"
    :hint="t.passwordRule(PASSWORD_LENGTH.min)"
    type="password"
    autocomplete="new-password"
    show-password
  />
  <div ref="second">
    <TextField v-model="repeated" :label="t.repeatPassword" type="password" autocomplete="new-password" />
  </div>
</template>
