import { LANGUAGES, render, text } from '#contract';
/** A failure workbook names its task among its keywords, which spreadsheet programs keep when they save it. */
import type { Input } from '#workbook';

const PROPERTIES = 'docProps/core.xml';
const LARGEST_PROPERTIES = 100_000;
const MARK = /sheetmill-failures-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/;

export const failureMark = (taskId: string): string => `sheetmill-failures-${taskId}`;

/** The task whose failure workbook this is, if it says so. */
export async function markedTask({ workbook }: Input): Promise<string | undefined> {
  const entry = workbook?.package.find(PROPERTIES);
  if (!workbook || !entry || entry.size > LARGEST_PROPERTIES) return undefined;
  return MARK.exec((await workbook.package.read(PROPERTIES)).toString())?.[1];
}

const LEFT_OUT = LANGUAGES.map((language) => render(text('book_left_out', { title: '' }), language));

/** Whether a failure workbook has marked this column as one that no field took. */
export const isMarkedLeftOut = (title: string): boolean => LEFT_OUT.some((mark) => title.endsWith(mark));
