import type { Action, Task } from '#contract';
import type { Answer } from '../commands.js';

export interface FormProps {
  task: Task;
  action: Action;
  /** An answer is on its way. */
  busy: boolean;
}

export interface FormEvents {
  answer: [answer: Answer];
  /** Changes how the file is read. The same question is expected back, with a new preview. */
  revise: [answer: Answer];
}
