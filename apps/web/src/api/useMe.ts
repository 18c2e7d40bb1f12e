import { createEventHook } from '@vueuse/core';
import { computed, type ComputedRef, type ShallowRef, shallowRef } from 'vue';
import type { Me, MyAccess } from '#contract';
import { actOnlyAs, api, onRefusal } from './client.js';
import { isCallerGone } from './problem.js';

const RELOAD_MS = 5000;

/** Undefined until the server has said; null for someone who must sign in. A tab never passes from one person to another. */
const me = shallowRef<Me | null>();
const isAdmin = computed(() => me.value?.role === 'admin');
/** Whom this tab showed until their session ended. */
const former = shallowRef<Me>();
let datasets: MyAccess['datasets'] = {};
let asked = 0;
let switching = false;

const changes = createEventHook<[{ lost: boolean }]>();
/** Hears when the caller's role or datasets have changed. `lost`: something on screen may no longer be theirs to see. */
export const onAccessChange = changes.on;

onRefusal((error) => {
  if (switching || !isCallerGone(error) || me.value === null) return;
  former.value = me.value;
  me.value = null;
});

function accept({ datasets: granted, ...caller }: MyAccess): void {
  const [before, had] = [me.value, datasets];
  if (before === null) return;
  datasets = granted;
  actOnlyAs(caller.name);
  if (before?.role !== caller.role) me.value = caller;
  if (!before || (before.role === caller.role && JSON.stringify(had) === JSON.stringify(granted))) return;
  const demoted = before.role === 'admin' && caller.role !== 'admin';
  void changes.trigger({ lost: demoted || Object.keys(had).some((name) => !Object.hasOwn(granted, name)) });
}

/** Asks who is calling, and what they may do. The latest request wins. */
async function refreshMe(): Promise<void> {
  const mine = ++asked;
  try {
    const access = await api.get<MyAccess>('/me/access');
    if (mine === asked || !me.value) accept(access);
  } catch (error) {
    if (!isCallerGone(error)) throw error;
  }
}

/**
 * Signs in or out by `request`, and loads the app anew at `path`, so that nothing of one person's stays in its memory
 * for the next. Refusals meanwhile, such as a wrong password's, say nothing about the present caller.
 */
async function switchCaller(path: string, request?: () => Promise<unknown>): Promise<void> {
  switching = true;
  try {
    await request?.();
  } catch (error) {
    switching = false;
    await refreshMe();
    throw error;
  }
  history.replaceState(null, '', `#${path}`);
  location.reload();
  setTimeout(() => (switching = false), RELOAD_MS); // someone with an upload under way may choose to stay
}

interface Caller {
  me: Readonly<ShallowRef<Me | null | undefined>>;
  former: Readonly<ShallowRef<Me | undefined>>;
  isAdmin: ComputedRef<boolean>;
  refreshMe: typeof refreshMe;
  switchCaller: typeof switchCaller;
}

export const useMe = (): Caller => ({ me, former, isAdmin, refreshMe, switchCaller });
