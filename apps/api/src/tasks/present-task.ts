import { actionOf, definitionOf, type Language, pollAfterMs, render, type Task } from '#contract';
import { changeableAnswers, type TaskRow } from '#platform';
import type { Viewer } from '../http/viewer.js';

export const taskPath = ({ id }: TaskRow, { apiPath }: Viewer): string => `${apiPath}/tasks/${id}`;

export interface ShownTask extends TaskRow {
  withheld?: true;
}

/** Whoever stops a task does not know what it has done by then, so that is added here. */
function messageOf({ kind, status, error_code, message, result, withheld }: ShownTask, language: Language): string {
  const brokeOff = status === 'error' && error_code !== 'all_rows_failed' && Boolean(result?.success_count);
  const wasStopped = !withheld && (status === 'cancelled' || status === 'interrupted' || brokeOff);
  const done = wasStopped ? definitionOf(kind)?.doneSoFar?.(result ?? {}) : undefined;
  return [message, done].flatMap((words) => (words ? render(words, language) : [])).join(language === 'zh' ? '' : ' ');
}

/** The one shape in which every route and every event gives a task. */
export function presentTask(row: ShownTask, viewer: Viewer): Task {
  const { language } = viewer;
  return {
    task_id: row.id,
    kind: row.kind,
    parent_id: row.parent_id,
    status: row.status,
    phase: render(row.phase, language),
    step: row.step,
    total: row.total,
    done: row.done,
    unit: row.unit,
    attempt: row.attempt,
    queue_position: row.queue_position,
    eta_seconds: row.eta_seconds,
    download_url: row.result_key && !row.expired ? `${taskPath(row, viewer)}/download` : null,
    message: messageOf(row, language),
    details: row.warnings.map((warning) => ({ code: warning.code, message: render(warning, language) })),
    error_code: row.error_code,
    action: row.question && actionOf(row.question, language),
    answers: changeableAnswers(row).map(({ option, prompt, choice }) => ({
      option,
      prompt: render(prompt, language),
      choice: choice === undefined ? null : render(choice, language),
    })),
    result: row.result,
    poll_after_ms: pollAfterMs(row.status, Date.now() - row.status_since.getTime()),
    version: row.version,
    file_name: row.file_name,
    options: row.options,
    created_by: row.owner_name,
    created_at: row.created_at.toISOString(),
    started_at: row.started_at?.toISOString() ?? null,
    updated_at: row.updated_at.toISOString(),
    finished_at: row.finished_at?.toISOString() ?? null,
    expires_at: row.expires_at?.toISOString() ?? null,
    expired: row.expired,
    withheld: row.withheld ?? false,
  };
}
