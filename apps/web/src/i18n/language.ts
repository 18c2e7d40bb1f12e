import { useLocalStorage } from '@vueuse/core';
import { computed } from 'vue';
import { type Language, LANGUAGES } from '#contract';

const known = (tag: string | null): Language | undefined => LANGUAGES.find((name) => tag?.startsWith(name));

const chosen = useLocalStorage<string | null>('sheetmill.language', null);

/** The person's choice, else the first of the browser's languages that the app speaks. */
export const language = computed<Language>({
  get: () => known(chosen.value) ?? navigator.languages.map(known).find(Boolean) ?? 'en',
  set: (value) => (chosen.value = value),
});

/** For `Intl` and the `lang` attribute. English keeps the browser's region, and so its order of day and month. */
export const locale = computed(() =>
  language.value === 'zh' ? 'zh-CN' : (navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? 'en'),
);
