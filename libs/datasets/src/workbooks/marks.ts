/** A workbook of ours says what it is among its keywords, which spreadsheet programs keep when they save it. */
import { LANGUAGES, render, text } from '#contract';
import type { Input } from '#workbook';

const PROPERTIES = 'docProps/core.xml';
const LARGEST_PROPERTIES = 100_000;
const FAILURE_MARK = /sheetmill-failures-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/;
const EXPORT_MARK = /sheetmill-export-(\d{13})(-part)?/;

export interface Exported {
  at: Date;
  /** It holds only the records of a search. */
  isPart: boolean;
}

export const failureMark = (taskId: string): string => `sheetmill-failures-${taskId}`;
export const exportMark = ({ at, isPart }: Exported): string =>
  `sheetmill-export-${at.getTime()}${isPart ? '-part' : ''}`;

async function propertiesOf({ workbook }: Input): Promise<string> {
  const entry = workbook?.package.find(PROPERTIES);
  if (!workbook || !entry || entry.size > LARGEST_PROPERTIES) return '';
  return (await workbook.package.read(PROPERTIES)).toString();
}

/** The task whose failure workbook this is, if it says so. */
export const markedTask = async (input: Input): Promise<string | undefined> =>
  FAILURE_MARK.exec(await propertiesOf(input))?.[1];

export async function markedExport(input: Input): Promise<Exported | undefined> {
  const found = EXPORT_MARK.exec(await propertiesOf(input));
  return found ? { at: new Date(Number(found[1])), isPart: found[2] !== undefined } : undefined;
}

const LEFT_OUT = LANGUAGES.map((language) => render(text('book_left_out', { title: '' }), language));

/** Whether a failure workbook has marked this column as one that no field took. */
export const isMarkedLeftOut = (title: string): boolean => LEFT_OUT.some((mark) => title.endsWith(mark));
