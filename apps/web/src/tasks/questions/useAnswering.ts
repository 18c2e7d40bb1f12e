import { computed, type ComputedRef, shallowRef, watch } from 'vue';
import type { Action, Task } from '#contract';
import { isRefusal } from '../../api/problem.js';
import { useAction } from '../../api/useAction.js';
import { type Answer, answerTask, goBack } from '../commands.js';
import { isActive } from '../connection/store.js';

interface Answering {
  /** The open question, or the one whose preview is being made anew, so that nothing jumps and nothing typed is lost. */
  question: ComputedRef<Action | undefined>;
  busy: ComputedRef<boolean>;
  answer: (answer: Answer) => void;
  revise: (answer: Answer) => void;
  back: (to: number) => void;
}

/** Sends what a person does with a task's question. What they do while a new preview is on its way follows it. */
export function useAnswering(task: () => Task, onAnswered: () => void): Answering {
  const { busy: sending, run } = useAction();
  const revised = shallowRef<Action>();
  const question = computed(() => (task().withheld ? undefined : (task().action ?? revised.value)));
  const busy = computed(() => sending.value || !task().action);
  let waiting: { answer: Answer; isFinal: boolean } | undefined;

  const send = (request: () => Promise<void>): void =>
    void run(() =>
      request().catch((error: unknown) => {
        waiting = undefined;
        // It was cancelled meanwhile, which the page shows.
        if (!isRefusal(error, 'wrong_status') || isActive(task())) throw error;
      }),
    );

  function give(answer: Answer, isFinal: boolean): void {
    if (busy.value) {
      if (revised.value && !waiting?.isFinal) waiting = { answer: { ...waiting?.answer, ...answer }, isFinal };
      return;
    }
    revised.value = isFinal ? undefined : question.value;
    send(async () => {
      await answerTask(task(), answer);
      if (isFinal) onAnswered();
    });
  }

  watch(busy, () => {
    if (busy.value) return;
    const [next, before, now] = [waiting, revised.value, task().action];
    waiting = revised.value = undefined;
    if (next && now?.option === before?.option && !now?.slip) give(next.answer, next.isFinal);
  });

  return {
    question,
    busy,
    answer: (answer) => give(answer, true),
    revise: (answer) => give(answer, false),
    back: (to) => busy.value || send(() => goBack(task(), to).then(onAnswered)),
  };
}
