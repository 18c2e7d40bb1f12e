import { useEventListener } from '@vueuse/core';
import { type Ref, ref } from 'vue';
import { words } from '../i18n/words.js';
import { notify } from './notices.js';

const t = words({ onlyOne: { en: 'Drop one file at a time.', zh: '一次只能拖入一个文件。' } });

export const SPREADSHEET_TYPES = '.xlsx,.xlsm,.xls,.xlsb,.ods,.csv,.tsv,.txt,.et,.html,.htm';

/**
 * Takes a file that is dropped anywhere in the window, since a near miss would make the browser leave the page.
 * Gives whether one is being dragged.
 */
export function useFileDrop(take: (file: File) => void): Ref<boolean> {
  const dragging = ref(false);

  useEventListener(document, ['dragover', 'drop'], (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dragging.value = event.type === 'dragover';
    if (dragging.value) return;
    const { files } = event.dataTransfer;
    if (files.length === 1) take(files[0]);
    else notify({ tone: 'info', title: t.onlyOne });
  });
  useEventListener(document, 'dragleave', (event) => (dragging.value &&= event.relatedTarget !== null));

  return dragging;
}
