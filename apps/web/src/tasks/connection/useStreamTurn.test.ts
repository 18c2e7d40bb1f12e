import { expect, it, vi } from 'vitest';
import { ref } from 'vue';
import { useStreamTurn } from './useStreamTurn.js';

it('gives the turn to one of the tabs that are shown at the same moment', async () => {
  vi.stubGlobal('location', { pathname: '/' });
  const shown = ref(false);
  const turns = [1, 2, 3].map(() => useStreamTurn('streams', 1, () => shown.value));
  shown.value = true;
  await vi.waitFor(() => expect(turns.filter(({ value }) => value)).toHaveLength(1), 30_000);
});
