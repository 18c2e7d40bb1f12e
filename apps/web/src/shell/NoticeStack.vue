<script setup lang="ts">
import { Close } from '@element-plus/icons-vue';
import { ElButton, ElIcon } from 'element-plus';
import { dismiss, type Notice, notices } from '../ui/notices.js';
import { TONE_ICONS } from '../ui/tone.js';
import { common } from '../ui/words.js';
import { t } from './words.js';

function act(key: string, notice: Notice): void {
  dismiss(key);
  notice.action?.run();
}
</script>

<template>
  <section class="notices" :aria-label="t.notices" aria-live="polite">
    <div v-for="[key, notice] in notices" :key="key" class="notice" :class="`tone-${notice.tone}`">
      <ElIcon :size="20" aria-hidden="true"><component :is="TONE_ICONS[notice.tone]" /></ElIcon>
      <div class="body">
        <p class="title">{{ notice.title }}</p>
        <p v-if="notice.text" class="soft small">{{ notice.text }}</p>
        <ElButton v-if="notice.action" @click="act(key, notice)">{{ notice.action.label }}</ElButton>
      </div>
      <ElButton link :icon="Close" :aria-label="common.close" @click="dismiss(key)" />
    </div>
  </section>
</template>

<style scoped>
.notices {
  position: fixed;
  right: var(--gutter);
  bottom: var(--gutter);
  z-index: 3000; /* above dialogs, which may be what failed */
  display: grid;
  gap: 10px;
  width: min(380px, 100vw - 2 * var(--gutter));
}
.notice {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: start;
  gap: 12px;
  padding: 16px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--tint);
  box-shadow: var(--shadow-raised);
  animation: arrive 0.2s ease-out;
}
.notice > .el-icon {
  color: var(--tone);
}
.title {
  font-weight: 600;
}
.body .el-button {
  margin-top: 10px;
}
@keyframes arrive {
  from {
    transform: translateY(12px);
  }
}
</style>
