<script setup lang="ts">
import { refDebounced, useEventListener, useTimeoutFn, useTitle } from '@vueuse/core';
import { ElButton, ElConfigProvider } from 'element-plus';
import en from 'element-plus/es/locale/lang/en';
import zh from 'element-plus/es/locale/lang/zh-cn';
import { ref, useTemplateRef, watch, watchEffect } from 'vue';
import { RouterView, useRoute } from 'vue-router';
import { onRefusal } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import { language, locale } from '../i18n/language.js';
import PurposePicker from '../start/PurposePicker.vue';
import { usePurpose } from '../start/purposes.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { useTaskNews } from '../tasks/useTaskNews.js';
import LoadState from '../ui/LoadState.vue';
import ToneNote from '../ui/ToneNote.vue';
import AppHeader from './AppHeader.vue';
import NoticeStack from './NoticeStack.vue';
import { detour } from './router.js';
import { tabTitle } from './title.js';
import { useAccessWatch } from './useAccessWatch.js';
import { t } from './words.js';

const route = useRoute();
const purpose = usePurpose();
const main = useTemplateRef('main');
const { me, refreshMe } = useMe();

// No page loads before this has answered: the first reply sets a guest's cookie, and two at once would make two guests.
const start = useLoad(async () => {
  if (me.value === undefined) await refreshMe();
  return true;
});
const { start: startAgainSoon } = useTimeoutFn(start.reload, 5000, { immediate: false });
watchEffect(() => start.error && startAgainSoon());
useAccessWatch();

const reloadReason = ref<string>();
onRefusal((error) => error.code === 'stale_client' && (reloadReason.value = error.message));
// A page or form that loads on demand is missing after an upgrade, and a browser never asks for it twice.
useEventListener('vite:preloadError', () => (reloadReason.value = t.pageMissing));
const reload = (): void => location.reload();

// A stream that is back within a moment is not worth a word.
const reconnecting = refDebounced(useTasks().reconnecting, 500);

const news = useTaskNews();
useTitle(() => tabTitle(news.value));
watchEffect(() => (document.documentElement.lang = locale.value));
watch(
  () => route.matched.length > 0 && route.path,
  (_path, previous) => previous && main.value?.focus({ preventScroll: true }),
);
</script>

<template>
  <ElConfigProvider :locale="{ en, zh }[language]">
    <a class="skip" href="#" @click.prevent="main?.focus()">{{ t.skip }}</a>
    <AppHeader />
    <PurposePicker v-if="me && purpose" :chosen="purpose" />
    <main ref="main" class="stack" tabindex="-1">
      <ToneNote v-if="reloadReason" class="stale" tone="warning" role="alert">
        {{ reloadReason }}
        <template #actions>
          <ElButton type="primary" size="small" @click="reload">{{ t.reload }}</ElButton>
        </template>
      </ToneNote>
      <LoadState :load="start">
        <RouterView v-if="!detour(route)" :key="route.path" />
      </LoadState>
    </main>
    <div role="status">
      <p v-if="reconnecting" class="reconnecting small">{{ t.reconnecting }}</p>
    </div>
    <NoticeStack />
  </ElConfigProvider>
</template>

<style scoped>
main {
  max-width: 1200px;
  margin: 0 auto;
  padding: calc(var(--gutter) + 4px) var(--gutter) 72px;
}
.stale {
  position: sticky;
  top: 8px;
  z-index: 20;
}
.reconnecting {
  position: fixed;
  top: 12px;
  left: 50%;
  z-index: 50;
  width: max-content;
  max-width: calc(100vw - 32px);
  padding: 6px 16px;
  border-radius: 16px;
  background: var(--ink);
  box-shadow: var(--shadow-raised);
  color: var(--surface);
  translate: -50%;
  pointer-events: none;
}
.skip {
  position: absolute;
  top: -48px;
  left: 8px;
  z-index: 30;
  padding: 8px 12px;
  border-radius: 8px;
  background: var(--surface);
}
.skip:focus {
  top: 8px;
}
</style>
