<script setup lang="ts">
import { Close } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import ToneNote from '../ui/ToneNote.vue';
import { common } from '../ui/words.js';

const error = defineModel<string>();
</script>

<template>
  <ToneNote v-if="error" tone="danger">
    {{ error }}
    <template #actions>
      <ElButton link :icon="Close" :aria-label="common.close" @click="error = undefined" />
    </template>
  </ToneNote>
</template>
