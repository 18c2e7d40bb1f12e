import { useLocalStorage } from '@vueuse/core';
import type { Task } from '#contract';
import type { Purpose } from '../purposes.js';

/** The list's sample has a second file. */
export type Sample = Purpose | 'listAgain';

const REMEMBERED = 50;
const started = useLocalStorage<[taskId: string, sample: Sample][]>('sheetmill.samples', []);

export function rememberSample({ task_id }: Task, sample: Sample): void {
  started.value = [...started.value.slice(1 - REMEMBERED), [task_id, sample]];
}

/** Known by its id, so that nobody's own file is ever taken for a sample. */
export const sampleOf = ({ task_id }: Task): Sample | undefined => started.value.find(([id]) => id === task_id)?.[1];
