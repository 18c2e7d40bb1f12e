<script setup lang="ts">
import { Bell, Clock, Loading } from '@element-plus/icons-vue';
import { onClickOutside, onKeyStroke, useEventListener } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { computed, ref, useTemplateRef } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import ProgressBar from '../ui/ProgressBar.vue';
import { useTasks } from './connection/useTasks.js';
import { percentOf, subjectOf, taskPath } from './names.js';
import NotificationOffer from './NotificationOffer.vue';
import StatusTag from './StatusTag.vue';
import { t } from './words.js';

const { active } = useTasks();
const icon = computed(() => {
  if (active.value.some((task) => task.action)) return Bell;
  return active.value.length > 0 ? Loading : Clock;
});

const open = ref(false);
const close = (): void => void (open.value = false);
const tray = useTemplateRef('tray');
onClickOutside(tray, close);
// It would cover what Tab goes on to.
useEventListener('focusin', ({ target }) => tray.value?.contains(target as Node) || close());
onKeyStroke('Escape', close);
useRouter().afterEach(close);
</script>

<template>
  <div ref="tray" class="tray">
    <ElButton
      text
      :class="{ lit: active.length > 0, turning: icon === Loading }"
      :icon="icon"
      :aria-label="t.trayCount(active.length)"
      :aria-expanded="open"
      @click="open = !open"
    >
      <template v-if="active.length > 0" #default>{{ active.length }}</template>
    </ElButton>
    <section v-if="open" class="panel card" :aria-label="t.tray">
      <h2>{{ t.tray }}</h2>
      <ul v-if="active.length > 0" class="bare-list">
        <li v-for="task in active" :key="task.task_id">
          <RouterLink :to="taskPath(task)">
            <strong class="clipped">{{ subjectOf(task) }}</strong>
            <StatusTag :status="task.status" />
            <span class="clipped soft small">{{ task.action?.prompt ?? task.phase }}</span>
            <ProgressBar v-if="task.status === 'running'" :label="task.phase" :percent="percentOf(task)" />
          </RouterLink>
        </li>
      </ul>
      <p v-else class="soft">{{ t.trayEmpty }}</p>
      <div class="cluster spread foot">
        <RouterLink to="/tasks">{{ t.allTasks }}</RouterLink>
        <NotificationOffer v-if="active.length > 0" />
      </div>
    </section>
  </div>
</template>

<style scoped>
.lit.el-button {
  --el-button-text-color: var(--info);
  background: var(--info-tint);
}
.turning :deep(.el-icon) {
  animation: rotating 2s linear infinite;
}
.panel {
  position: absolute;
  top: 52px;
  right: var(--gutter);
  z-index: 40;
  width: min(380px, 100vw - 2 * var(--gutter));
  padding: 8px;
  box-shadow: var(--shadow-raised);
}
h2,
p,
.foot {
  padding: 8px 10px;
  font-size: 14px;
}
ul {
  max-height: 55vh;
  overflow-y: auto;
}
li a {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 4px 12px;
  padding: 10px;
  border-radius: 8px;
  outline-offset: -2px;
  color: inherit;
  text-decoration: none;
}
li a:hover {
  background: var(--sunken);
}
li a > :nth-child(n + 3) {
  grid-column: 1 / -1;
}
strong {
  font-weight: 550;
}
</style>
