import { parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { TaskRow } from '#platform';

/** Sends a list about a task, named after the task's file. */
export async function sendWorkbook(
  response: Response,
  task: TaskRow,
  title: string,
  chunks: AsyncIterable<Uint8Array>,
): Promise<void> {
  response.attachment(`${parse(task.file_name ?? '').name}-${title}.xlsx`);
  await pipeline(chunks, response);
}
