import { fork } from 'node:child_process';
import { once } from 'node:events';
import { parse } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import pLimit from 'p-limit';
import { type Language, render, text } from '#contract';
import { type Definition, failureWorkbookChunks } from '#datasets';
import { Database, type TaskRow } from '#platform';

/** About a tenth of a second's work, which is less than starting a process. */
const MOST_CELLS_IN_PROCESS = 10_000;
const PROCESSES_AT_ONCE = 2;
const BUILDER = new URL('./failure-workbook-process.js', import.meta.url);

/**
 * Builds failure workbooks when they are asked for, so that a cancelled import has one too, in the reader's language.
 * A large one is built in a process of its own, which needs no free worker.
 */
@Injectable()
export class FailureWorkbooks {
  private readonly inTurn = pLimit(PROCESSES_AT_ONCE);

  constructor(private readonly database: Database) {}

  async send(task: TaskRow, dataset: Definition, language: Language, response: Response): Promise<void> {
    const name = `${parse(task.file_name ?? dataset.name).name} - ${render(text('book_failures'), language)}.xlsx`;
    if ((task.result?.failure_count ?? 0) * dataset.fields.length > MOST_CELLS_IN_PROCESS) {
      return this.inTurn(() => sendFromProcess([task.id, dataset.name, language], name, response));
    }
    const bytes = await buffer(failureWorkbookChunks(this.database, task.id, dataset, language));
    response.attachment(name).send(bytes);
  }
}

async function sendFromProcess(args: string[], name: string, response: Response): Promise<void> {
  if (response.closed) return;
  const builder = fork(BUILDER, args, { stdio: ['ignore', 'pipe', 'ignore', 'ipc'], execArgv: [] });
  try {
    const [[code]] = await Promise.all([
      once(builder, 'exit') as Promise<[number | null]>,
      // Left open, so that a workbook whose builder died never looks whole.
      pipeline(builder.stdout as Readable, response.attachment(name), { end: false }),
    ]);
    if (code !== 0) throw new Error(`The builder of a failure workbook ended with code ${code}`);
    response.end();
  } finally {
    builder.kill();
  }
}
