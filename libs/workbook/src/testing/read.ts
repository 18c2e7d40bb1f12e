import { type RecordingContext, withUpload } from '../../../../test/support/books/index.js';
import { type Input, openInput, type Row, shownText } from '../index.js';

export function withInput<Result>(
  content,
  work: (input: Input, context: RecordingContext) => Promise<Result>,
  options = {},
) {
  return withUpload(content, 'input.xlsx', async (context) => {
    const input = await openInput(options, context);
    try {
      return await work(input, context);
    } finally {
      await input.close();
    }
  });
}

/** Every row of the first sheet. */
export function rowsOfUpload(content, options = {}) {
  const read = async ({ sheets }: Input) => {
    const all: Row[] = [];
    for await (const { rows } of sheets[0].rows()) all.push(...rows);
    return all;
  };
  return withInput(content, read, options);
}

export const readShown = async (content, options = {}) =>
  (await rowsOfUpload(content, options)).map(({ cells }) => cells.map(shownText));
