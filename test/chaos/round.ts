/** What follows a split that asks for answers: one part comes back, and is merged. */
import { patched, SHEET_PATH } from '../support/books/index.js';
import type { Visit } from './visit.js';

export const ANSWERED_REGION = 'Region 0';

const raised = (part: Buffer): Buffer =>
  patched(part, {
    [SHEET_PATH]: (xml) => xml.replace(/(?<=<c r="C\d+" s="\d+"><v>)\d+/g, (amount) => String(Number(amount) + 1)),
  });

/** Each is to be run to its end before the next is asked for. */
export async function* laterVisits(split: Visit): AsyncGenerator<Visit> {
  const hasSucceeded = ({ seen }: Visit): boolean => seen.at(-1)?.status === 'success';
  if (split.errand.twist !== 'collects' || !hasSucceeded(split)) return;
  const path = `/tasks/${split.taskId}`;
  const content = raised(await split.download(`${path}/parts/1`));
  const handIn = split.next('return', { route: `${path}/returns`, name: 'filled.xlsx', content, options: {} });
  yield handIn;
  if (hasSucceeded(handIn))
    yield split.next('merge', { route: `${path}/merge`, options: { confirm: true, queue: true } });
}
