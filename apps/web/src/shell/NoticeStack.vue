<script setup lang="ts">
import { Close } from '@element-plus/icons-vue';
import { useElementSize } from '@vueuse/core';
import { ElButton, ElIcon } from 'element-plus';
import { useTemplateRef, watchEffect } from 'vue';
import { dismiss, type Notice, notices } from '../ui/notices.js';
import { TONE_ICONS } from '../ui/tone.js';
import { common } from '../ui/words.js';
import { t } from './words.js';

// The bar takes its room from the window, so that whatever is above it can be scrolled into view.
const { height } = useElementSize(useTemplateRef('bar'), undefined, { box: 'border-box' });
watchEffect(() => document.documentElement.style.setProperty('--notices', `${height.value}px`));

function act(key: string, notice: Notice): void {
  dismiss(key);
  notice.action?.run();
}
</script>

<template>
  <section ref="bar" class="notices" :aria-label="t.notices" aria-live="polite">
    <div v-for="[key, notice] in notices" :key="key" class="notice" :class="`tone-${notice.tone}`">
      <ElIcon :size="20" aria-hidden="true"><component :is="TONE_ICONS[notice.tone]" /></ElIcon>
      <div class="body">
        <p class="title">{{ notice.title }}</p>
        <p v-if="notice.text" class="soft small">{{ notice.text }}</p>
      </div>
      <ElButton v-if="notice.action" @click="act(key, notice)">{{ notice.action.label }}</ElButton>
      <ElButton link :icon="Close" :aria-label="common.close" @click="dismiss(key)" />
    </div>
  </section>
</template>

<style scoped>
:global(html) {
  scroll-padding-bottom: var(--notices);
}
:global(body) {
  padding-bottom: var(--notices);
}
:global(.el-overlay-dialog),
:global(.el-overlay-message-box) {
  bottom: var(--notices);
}
.notices {
  position: fixed;
  inset: auto 0 0;
  z-index: 3000; /* above dialogs, which may be what failed */
  max-height: 40vh;
  overflow-y: auto;
}
.notice {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 10px max(var(--gutter), 50% - 600px + var(--gutter));
  border-top: 1px solid var(--tone);
  background: var(--tint);
}
.notice > .el-icon {
  flex: none;
  color: var(--tone);
}
.body {
  flex: 1;
  min-width: 0;
}
.title {
  font-weight: 600;
}
.el-button {
  flex: none;
  margin: 0;
}
</style>
