<script setup lang="ts">
import { Moon, Sunny } from '@element-plus/icons-vue';
import { useDark } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import AccountMenu from '../account/AccountMenu.vue';
import { useMe } from '../api/useMe.js';
import { t as guideWords } from '../guide/words.js';
import { language } from '../i18n/language.js';
import { PURPOSES } from '../start/purposes.js';
import TaskTray from '../tasks/TaskTray.vue';
import { t } from './words.js';

const OTHER_LANGUAGE = { en: { code: 'zh', name: '中文' }, zh: { code: 'en', name: 'English' } } as const;

const route = useRoute();
const { me, isAdmin } = useMe();
// `disableTransition` works through an inline style element, which the content security policy forbids.
const dark = useDark({ storageKey: 'sheetmill.theme', disableTransition: false });
const other = computed(() => OTHER_LANGUAGE[language.value]);

const isAt = (path: string): boolean => route.path.startsWith(path);
const sections = computed(() =>
  [
    { path: '/', name: t.start, isCurrent: Object.values(PURPOSES).some(({ path }) => isAt(path)) },
    me.value && { path: '/tasks', name: t.tasks, isCurrent: isAt('/tasks') },
    { path: '/guide', name: guideWords.guide, isCurrent: isAt('/guide') },
    isAdmin.value && { path: '/admin', name: t.admin, isCurrent: isAt('/admin') },
  ].flatMap((section) => section || []),
);
</script>

<template>
  <header>
    <div class="bar">
      <RouterLink to="/" class="brand"><img src="/logo.svg" alt="" width="28" height="28" />Sheetmill</RouterLink>
      <nav v-if="me !== undefined" :aria-label="t.navigation">
        <RouterLink
          v-for="{ path, name, isCurrent } in sections"
          :key="path"
          :to="path"
          :class="{ current: isCurrent }"
        >
          {{ name }}
        </RouterLink>
      </nav>
      <div class="tools">
        <TaskTray v-if="me" />
        <ElButton text :lang="other.code" @click="language = other.code">{{ other.name }}</ElButton>
        <ElButton
          text
          :icon="dark ? Sunny : Moon"
          :aria-label="dark ? t.lightTheme : t.darkTheme"
          @click="dark = !dark"
        />
        <AccountMenu v-if="me" />
      </div>
    </div>
  </header>
</template>

<style scoped>
header {
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
.bar {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  column-gap: 32px;
  max-width: 1200px;
  margin: 0 auto;
  padding: 0 var(--gutter);
}
.brand {
  display: flex;
  align-items: center;
  gap: 9px;
  height: 56px;
  color: var(--ink);
  font-size: 17px;
  font-weight: 680;
  letter-spacing: -0.02em;
  text-decoration: none;
}
nav {
  display: flex;
  gap: 4px;
}
nav a {
  display: grid;
  place-items: center;
  margin-bottom: -1px;
  padding: 10px 14px 8px;
  border-bottom: 2px solid transparent;
  outline-offset: -4px;
  color: var(--ink-soft);
  font-weight: 550;
  text-decoration: none;
}
nav a:hover,
nav .current {
  color: var(--ink);
}
nav .current {
  border-color: var(--accent);
}
.tools {
  display: flex;
  align-items: center;
  margin: 0 -10px 0 auto;
}
.tools :deep(.el-button) {
  padding-inline: 10px;
}
.tools :deep(.el-icon) {
  font-size: 17px;
}
@media (max-width: 760px) {
  .bar {
    column-gap: 0;
  }
  .tools :deep(.el-button) {
    padding-inline: 8px;
  }
  nav {
    order: 1;
    width: 100%;
  }
  nav a {
    flex: 1;
    padding-inline: 4px;
  }
}
</style>
