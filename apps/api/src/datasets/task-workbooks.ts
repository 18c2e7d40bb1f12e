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
import { type Definition, lengthOfListing } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { programFile } from '#platform/process/programs';
import { chunksFor, type WorkbookOrder } from './task-workbook.js';

/** About a tenth of a second's work, which is less than starting a process. */
const MOST_CELLS_IN_PROCESS = 10_000;
const PROCESSES_AT_ONCE = 2;
const BUILDER = programFile('task-workbook');

/**
 * Builds the workbooks of an import's lists when they are asked for, so that a cancelled import has them too, in the reader's language.
 * A large one is built in a process of its own, which needs no free worker.
 */
@Injectable()
export class TaskWorkbooks {
  private readonly inTurn = pLimit(PROCESSES_AT_ONCE);

  constructor(private readonly database: Database) {}

  async send(
    task: TaskRow,
    dataset: Definition,
    list: WorkbookOrder['list'],
    language: Language,
    response: Response,
    headers?: WorkbookOrder['headers'],
  ): Promise<void> {
    const name = `${parse(task.file_name ?? dataset.name).name} - ${render(text(`book_${list}`), language)}.xlsx`;
    const order = {
      task: { id: task.id, hasEnded: task.finished_at !== null },
      dataset: dataset.name,
      list,
      language,
      headers,
    };
    const rows =
      list === 'failures' ? (task.result?.failure_count ?? 0) : await lengthOfListing(this.database, task.id, list);
    if (rows * dataset.fields.length > MOST_CELLS_IN_PROCESS)
      return this.inTurn(() => sendFromProcess(order, name, response));
    const bytes = await buffer(chunksFor(this.database, order));
    response.attachment(name).send(bytes);
  }
}

async function sendFromProcess(order: WorkbookOrder, name: string, response: Response): Promise<void> {
  if (response.closed) return;
  const builder = fork(BUILDER, [JSON.stringify(order)], { stdio: ['ignore', 'pipe', 'ignore', 'ipc'], execArgv: [] });
  try {
    const [[code]] = await Promise.all([
      once(builder, 'exit') as Promise<[number | null]>,
      // Left open, so that a workbook whose builder died never looks whole.
      pipeline(builder.stdout as Readable, response.attachment(name), { end: false }),
    ]);
    if (code !== 0) throw new Error(`The builder of a workbook ended with code ${code}`);
    response.end();
  } finally {
    builder.kill();
  }
}
