<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import { useLoad } from '../api/useLoad.js';
import { language } from '../i18n/language.js';
import LoadState from '../ui/LoadState.vue';
import PageHeading from '../ui/PageHeading.vue';
import { t } from './words.js';

const GUIDES = { en: () => import('virtual:guide/en'), zh: () => import('virtual:guide/zh') };

const route = useRoute();
const article = useTemplateRef('article');
const guide = useLoad(() => GUIDES[language.value]());

/** Gives the heading that has this place. */
function goTo(place: string): HTMLElement | undefined {
  const heading = document.getElementById(place)?.closest<HTMLElement>('h2, h3') ?? undefined;
  heading?.scrollIntoView();
  heading?.focus({ preventScroll: true });
  return heading;
}

watchPostEffect((onCleanup) => {
  const heading = guide.data && article.value ? goTo(route.hash.slice(1)) : undefined;
  heading?.classList.add('sought');
  onCleanup(() => heading?.classList.remove('sought'));
});
</script>

<template>
  <LoadState v-slot="{ data }" :load="guide">
    <PageHeading :title="data.title" />
    <div class="guide">
      <nav :aria-label="t.contents">
        <RouterLink
          v-for="{ place, title } in data.chapters"
          :key="place"
          :to="{ hash: `#${place}` }"
          aria-current-value="false"
          @click="goTo(place)"
        >
          {{ title }}
        </RouterLink>
      </nav>
      <!-- eslint-disable-next-line vue/no-v-html -- the build made it from our own files -->
      <article ref="article" class="card" v-html="data.html" />
    </div>
  </LoadState>
</template>

<style scoped>
.guide {
  display: grid;
  grid-template-columns: 230px minmax(0, 860px);
  align-items: start;
  gap: 16px 32px;
}
nav {
  position: sticky;
  top: 16px;
  display: grid;
}
nav a {
  padding: 7px 14px;
  border-left: 2px solid var(--line);
  color: var(--ink);
  text-decoration: none;
}
nav a:hover {
  border-color: var(--accent);
  color: var(--accent);
}
article {
  font-size: 15px;
  line-height: 1.65;
}
article :deep(:is(p, ol, ul):not(:first-child)),
article :deep(li + li) {
  margin-top: 10px;
}
article :deep(:is(ol, ul)) {
  padding-left: 22px;
}
article :deep(strong) {
  font-weight: 620;
}
article :deep(h2) {
  margin-top: 32px;
  padding-top: 28px;
  border-top: 1px solid var(--line);
  font-size: 21px;
}
article :deep(h3) {
  margin: 22px -8px -4px;
  padding: 4px 8px;
  border-radius: 6px;
  outline: none;
  font-size: 15px;
  scroll-margin-top: 24px;
}
article :deep(h3.sought) {
  background: var(--accent-tint);
}
article :deep(img) {
  display: block;
  width: 100%;
  height: auto;
  margin: 18px 0;
  border: 1px solid var(--line);
  border-radius: 10px;
}
@media (max-width: 900px) {
  .guide {
    grid-template-columns: minmax(0, 1fr);
  }
  nav {
    position: static;
  }
}
</style>
