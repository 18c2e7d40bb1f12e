import { useEventListener } from '@vueuse/core';
import { onScopeDispose, shallowReactive } from 'vue';
import type { Task } from '#contract';
import { isRefusal, messageOf } from '../api/problem.js';
import { type Fields, sizeOf, upload } from '../api/upload.js';
import { started } from './commands.js';
import { useTasks } from './connection/useTasks.js';

export interface Upload {
  /** What is on its way. */
  file: Pick<File, 'name' | 'size'> | undefined;
  share: number;
  error: string | undefined;
  /** Gives nothing where the upload failed or was cancelled. */
  send: (given: File | File[], options?: Fields) => Promise<{ task: Task; created: boolean } | void>;
  cancel: () => void;
}

/** Starts a task from a file, one at a time. */
export function useUpload(path: string): Upload {
  let sending = new AbortController();
  const state = shallowReactive<Upload>({
    file: undefined,
    share: 0,
    error: undefined,
    cancel: () => sending.abort(),
    send: async (given, options) => {
      if (state.file) return;
      sending = new AbortController();
      const files = [given].flat();
      const file = { name: files[0].name + (files.length > 1 ? ` +${files.length - 1}` : ''), size: sizeOf(files) };
      Object.assign(state, { file, share: 0, error: undefined });
      const watch = { signal: sending.signal, onProgress: (share: number) => (state.share = share) };
      try {
        return await started(upload(path, files, options, watch));
      } catch (error) {
        if (!sending.signal.aborted && !isRefusal(error, 'stale_client')) state.error = messageOf(error);
      } finally {
        state.file = undefined;
      }
    },
  });

  // Beside a later task's result, it would seem to speak of that one.
  const { off } = useTasks().store.onStatus(() => (state.error = undefined));
  onScopeDispose(off);
  // An upload is the one thing that a reload would lose.
  useEventListener('beforeunload', (event) => state.file && event.preventDefault());
  return state;
}
