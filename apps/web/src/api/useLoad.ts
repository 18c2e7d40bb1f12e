import { onScopeDispose, shallowReactive, watchEffect } from 'vue';
import { isRefusal } from './problem.js';
import { onAccessChange } from './useMe.js';

export interface Load<Data> {
  /** Stays in place while the next is loading, but not once it has been refused. */
  data: Data | undefined;
  error: unknown;
  loading: boolean;
  reload: () => Promise<void>;
}

/** Loads now, and again when the language, the caller's access or anything that `fetcher` reads changes. The latest request wins. */
export function useLoad<Data>(fetcher: () => Promise<Data>): Load<Data> {
  const load = shallowReactive<Load<Data>>({ data: undefined, error: undefined, loading: true, reload });
  let latest = 0;

  async function reload(): Promise<void> {
    const mine = ++latest;
    load.loading = true;
    const outcome = await fetcher().then(
      (data) => ({ data, error: undefined }),
      (error: unknown) =>
        isRefusal(error, 'forbidden') || isRefusal(error, 'not_found') ? { error, data: undefined } : { error },
    );
    if (mine === latest) Object.assign(load, outcome, { loading: false });
  }

  watchEffect(() => void reload());
  onAccessChange(() => void reload());
  onScopeDispose(() => latest++);
  return load;
}
