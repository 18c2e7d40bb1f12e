import { computed, type ComputedRef, type ShallowRef, shallowRef } from 'vue';
import type { Me } from '#contract';
import { api, onRefusal } from './client.js';
import { isRefusal } from './problem.js';

/** Undefined until the server has said; null for someone who must sign in. */
const me = shallowRef<Me | null>();
const isAdmin = computed(() => me.value?.role === 'admin');

onRefusal((error) => {
  if (error.code === 'unauthorized') me.value = null;
});

/** Asks who is calling. Call it after signing in or out. */
async function refreshMe(): Promise<void> {
  try {
    me.value = await api.get<Me>('/me');
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) throw error;
  }
}

interface Caller {
  me: Readonly<ShallowRef<Me | null | undefined>>;
  isAdmin: ComputedRef<boolean>;
  refreshMe: () => Promise<void>;
}

export const useMe = (): Caller => ({ me, isAdmin, refreshMe });
