import { Collection, CopyDocument, EditPen, Message, Scissor } from '@element-plus/icons-vue';
import { type Component, computed, type ComputedRef } from 'vue';
import { useRoute } from 'vue-router';

/** What a person comes to do. Sending and collecting both begin with a split, whose form they prepare. */
export const PURPOSES = {
  split: { path: '/split', icon: Scissor },
  send: { path: '/send', icon: Message },
  collect: { path: '/collect', icon: EditPen },
  combine: { path: '/combine', icon: CopyDocument },
  list: { path: '/datasets', icon: Collection },
} satisfies Record<string, { path: string; icon: Component }>;

export type Purpose = keyof typeof PURPOSES;
export type SplitPurpose = Extract<Purpose, 'split' | 'send' | 'collect'>;

/** That of the present page. A task's own page has none. */
export function usePurpose(): ComputedRef<Purpose | undefined> {
  const route = useRoute();
  return computed(() => (Object.keys(PURPOSES) as Purpose[]).find((name) => PURPOSES[name].path === route.path));
}
