/** One run of a task. A claimed row is one. */
export interface Attempt {
  id: string;
  attempt: number;
}

/** In every write for a run, with the task's id as `$1` and the attempt as `$2`: a run that was given up on matches nothing. */
export const FENCE = `attempt = $2 AND status = 'running'`;
