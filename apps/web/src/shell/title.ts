import { onScopeDispose, shallowRef } from 'vue';

const titleSource = shallowRef<() => string>();

/** Names the page in the browser's tab, for as long as the calling component lives. */
export function usePageTitle(title: () => string): void {
  titleSource.value = title;
  onScopeDispose(() => titleSource.value === title && (titleSource.value = undefined));
}

export const tabTitle = (news: string | undefined): string =>
  [news ?? titleSource.value?.(), 'Sheetmill'].filter(Boolean).join(' · ');
