<script setup lang="ts">
import { ElInput } from 'element-plus';
import { useId } from 'vue';
import { vFocus } from '../ui/focus.js';

defineOptions({ inheritAttrs: false });
defineProps<{ label: string; hint?: string; autofocus?: boolean }>();
const value = defineModel<string>({ required: true });
const id = useId();
</script>

<template>
  <div v-focus="autofocus" class="field">
    <label :for="id">{{ label }}</label>
    <ElInput :id="id" v-model="value" required :aria-describedby="hint && `${id}-hint`" v-bind="$attrs" />
    <p v-if="hint" :id="`${id}-hint`" class="soft small">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field {
  display: grid;
  align-content: start;
  gap: 6px;
}
label {
  font-weight: 550;
}
</style>
