<script setup lang="ts">
import { ElButton } from 'element-plus';
import { ref } from 'vue';
import type { MailWording } from '#contract';
import SendDialog from './SendDialog.vue';

/** Opens a mail's text for editing. Its other attributes are the button's. */
defineOptions({ inheritAttrs: false });
const props = defineProps<{ splitId: string; start: MailWording; send: (wording: MailWording) => Promise<unknown> }>();
const isOpen = ref(false);
</script>

<template>
  <ElButton v-bind="$attrs" @click="isOpen = true"><slot /></ElButton>
  <SendDialog v-if="isOpen" v-bind="props" @close="isOpen = false" />
</template>
