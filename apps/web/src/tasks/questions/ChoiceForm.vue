<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import SheetGrid from '../../ui/sheet/SheetGrid.vue';
import type { Answer } from '../commands.js';
import type { FormEvents, FormProps } from './form.js';

/** `back` leads to an earlier question, also one that the options answered in advance. */
defineProps<FormProps & { back?: { label: string; answer: Answer } }>();
const emit = defineEmits<FormEvents>();
defineSlots<{
  /** What helps to choose. */
  default?: () => unknown;
}>();
</script>

<template>
  <div class="stack">
    <slot />
    <div class="cluster choices">
      <ElButton
        v-for="{ value, label } in action.choices"
        :key="String(value)"
        :type="action.choices.length === 1 ? 'primary' : undefined"
        size="large"
        :disabled="busy"
        @click="emit('answer', { [action.option]: value })"
      >
        {{ label }}
      </ElButton>
      <ElButton v-if="back" text :icon="ArrowLeft" :disabled="busy" @click="emit('answer', back.answer)">{{
        back.label
      }}</ElButton>
    </div>
    <SheetGrid v-if="action.preview" :preview="action.preview" />
  </div>
</template>

<style scoped>
.choices .el-button--large {
  height: auto;
  min-height: 44px;
  padding-block: 10px;
  font-size: 14px;
  line-height: 1.4;
  text-align: left;
  white-space: normal;
  overflow-wrap: anywhere;
}
</style>
