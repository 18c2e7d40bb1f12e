import type { Component } from 'vue';
import type { Action, Task, Wording } from '#contract';
import type { Purpose } from '../start/purposes.js';
import type { Step } from '../start/step.js';

/** What a kind of task adds to the page. This is part of the first page, so load a large view lazily. */
export interface KindViews {
  name: Wording;
  /** Names the task, where its file's name would say too little. */
  subject?: (task: Task) => string | undefined;
  /** Its own form for a question, which takes `FormProps`. It may fill the slots of `ChoiceForm`. */
  formFor?: (action: Action) => Component | undefined;
  /** Shows the prop `counts`, which is a task's `result`, while it runs and once it has ended. */
  counts?: Component;
  /** Shows the prop `task` once it has ended, by filling the slots of `TaskOutcome`. */
  outcome?: Component;
  /** What naturally follows once it has finished, where its own buttons do not say so. */
  nextStep?: (task: Task, purpose?: Purpose) => Step | undefined;
  /** Names `count` tasks of this kind, as a chapter of their parent's story in the history. */
  chapter?: (count: number) => string;
  /** Stands for its message in the notice of its end. */
  headline?: (task: Task) => string | undefined;
  /** Whether that notice downloads its file, instead of opening the task. */
  noticeDownloads?: boolean;
  /** What the page of its parent, a task of another kind, says of it. */
  noteOnParent?: () => string;
}
