/** Imports of persons: against the usual way, the floor and their export, at ten times the size, and ten at once. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Task } from '#contract';
import { recordTableName, requireDataset } from '#datasets';
import { FULL_PERSON_HEADER, fullPerson } from '../test/import/people.js';
import { writeLargeXlsx } from '../test/support/books/large.js';
import { removeFolder, temporaryFolder } from '../test/support/project.js';
import { startSystem, type System, type Way } from '../test/support/running-system.js';
import { insertBare, usualImporter } from './import/baselines.js';
import { Client } from './support/client.js';
import { median, printTable, seconds } from './support/figures.js';
import { peakJobMemory } from './support/product.js';

const PERSONS = 'intermediary_persons';
const ROWS = 100_000;
const ROUNDS = 3;
const CROWD = { imports: 10, bytes: 10_000_000 };
const TABLE = recordTableName(PERSONS);

async function withSystem<Result>(way: Way, work: (system: System) => Promise<Result>): Promise<Result> {
  const system = await startSystem({ way });
  return work(system).finally(() => system.stop());
}

/** The seconds that `work` takes to fill the emptied table with these rows. */
async function fill(system: System, rows: number, work: () => Promise<unknown>, mayLose = 0): Promise<number> {
  await system.sql(`TRUNCATE ${TABLE}, task_items`);
  await system.sql('CHECKPOINT');
  const taken = await seconds(work);
  const [{ stored }] = await system.sql<{ stored: number }>(`SELECT count(*)::integer AS stored FROM ${TABLE}`);
  if (stored > rows || stored < rows - mayLose) throw new Error(`The table holds ${stored} records instead of ${rows}`);
  return taken;
}

const upload = (guest: Client, file: Buffer): Promise<Task> => guest.upload('/imports', file, { dataset: PERSONS });

async function expectImported(guest: Client, task: Task, rows: number): Promise<void> {
  const { result, message } = await guest.finished(task);
  if (result?.total_count !== rows || result.inserted !== rows) throw new Error(`Not ${rows} new records: ${message}`);
}

/** From the request to the download's last byte. */
const exporting = (guest: Client, rows: number): Promise<number> =>
  seconds(async () => {
    const task = await guest.finished(await guest.start('/exports', { dataset: PERSONS }));
    if (task.result?.rows !== rows) throw new Error(`Not ${rows} records: ${task.message}`);
    await guest.download(task);
  });

async function personsFile(folder: string, rows: number): Promise<string> {
  const path = join(folder, `persons-${rows}.xlsx`);
  await writeLargeXlsx(path, FULL_PERSON_HEADER, rows, (index) => fullPerson(index).map((cell) => cell || null));
  return path;
}

async function measureSpeed(system: System, folder: string): Promise<void> {
  const url = system.env.DATABASE_URL;
  const dataset = await requireDataset({ query: (sql, params) => system.sql(sql, params) }, PERSONS);
  const guest = await Client.guestAt(system.url);
  const importing = (path: string, rows: number): Promise<number> =>
    fill(system, rows, async () => expectImported(guest, await upload(guest, readFileSync(path)), rows));
  const path = await personsFile(folder, ROWS);
  const rows = Array.from({ length: ROWS }, (_, index) => fullPerson(index));

  // The ways take turns, so that a busy moment of the machine does not fall on one alone.
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const importUsually = await usualImporter(url, dataset);
    rounds.push([
      await importing(path, ROWS),
      await exporting(guest, ROWS),
      // exceljs decodes each chunk alone, and so garbles a Chinese character now and then, whose row fails.
      await fill(system, ROWS, () => importUsually(path), ROWS / 50),
      await fill(system, ROWS, () => insertBare(url, dataset, rows)),
    ]);
  }
  const [ours, exported, usual, floor] = [0, 1, 2, 3].map((at) => median(rounds.map((round) => round[at])));
  printTable(`Importing ${ROWS.toLocaleString('en-US')} persons from xlsx into PostgreSQL (median of ${ROUNDS})`, [
    { Way: 'Sheetmill, upload to terminal status', Seconds: ours.toFixed(2), Ratio: '' },
    {
      Way: 'exceljs streaming, the same validation, TypeORM upserts of 500',
      Seconds: usual.toFixed(2),
      Ratio: `Sheetmill is ${(usual / ours).toFixed(1)} times faster (must be 2.5)`,
    },
    {
      Way: 'The floor: bare unnest inserts',
      Seconds: floor.toFixed(2),
      Ratio: `Sheetmill takes ${(ours / floor).toFixed(1)} times as long (at most 2)`,
    },
    {
      Way: 'Their export, request to downloaded workbook',
      Seconds: exported.toFixed(2),
      Ratio: `${(exported / ours).toFixed(2)} of the import (at most 0.5)`,
    },
  ]);

  const large = await personsFile(folder, ROWS * 10);
  let taken = 0;
  const memory = await peakJobMemory(system, async () => (taken = await importing(large, ROWS * 10)));
  printTable('Ten times the rows', [
    { Seconds: taken.toFixed(1), 'Growth (at most 12)': (taken / ours).toFixed(1), 'Job MiB (under 500)': memory },
  ]);
}

interface CrowdFile {
  content: Buffer;
  rows: number;
}

const rowsIn = (files: CrowdFile[]): number => files.reduce((sum, { rows }) => sum + rows, 0);

/** CSV files of 10 MB, with no person in two of them. */
function crowdFiles(): CrowdFile[] {
  let persons = 0;
  return Array.from({ length: CROWD.imports }, () => {
    const lines = [FULL_PERSON_HEADER.join()];
    for (let bytes = 0; bytes < CROWD.bytes; bytes += Buffer.byteLength(lines[lines.length - 1]) + 1) {
      lines.push(fullPerson(persons++).join());
    }
    return { content: Buffer.from(lines.join('\n')), rows: lines.length - 1 };
  });
}

interface CrowdTimes {
  slowestAnswerMs: number;
  allImportedSeconds: number;
}

/** A flush of an upload would also pay for what the round before wrote and deleted. */
const settleDisk = (): void => void execFileSync('sync');

async function timeCrowd(system: System, files: CrowdFile[]): Promise<CrowdTimes> {
  const guests = await Promise.all(files.map(() => Client.guestAt(system.url)));
  settleDisk();
  let slowest = 0;
  const importOne = async (guest: Client, at: number): Promise<void> => {
    const start = performance.now();
    const task = await upload(guest, files[at].content);
    slowest = Math.max(slowest, performance.now() - start);
    await expectImported(guest, task, files[at].rows);
  };
  const allImportedSeconds = await fill(system, rowsIn(files), () => Promise.all(guests.map(importOne)));
  return { slowestAnswerMs: Math.round(slowest), allImportedSeconds };
}

async function bareMilliseconds(files: CrowdFile[], folder: string): Promise<number> {
  const receiver = new Worker(new URL('import/bare-receiver.js', import.meta.url), { workerData: folder });
  const [port] = (await once(receiver, 'message')) as [number];
  const client = new Client(`http://127.0.0.1:${port}`);
  settleDisk();
  const taken = await seconds(() => Promise.all(files.map(({ content }) => upload(client, content))));
  await receiver.terminate();
  return Math.round(taken * 1000);
}

/** Every round is shown, since the goal is for the slowest answer. Each has a system that has just started. */
async function measureCrowd(folder: string): Promise<void> {
  const files = crowdFiles();
  const lines = [];
  for (const way of ['server', 'embedded'] as const) {
    const rounds: CrowdTimes[] = [];
    const bare: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push(await withSystem(way, (system) => timeCrowd(system, files)));
      bare.push(await bareMilliseconds(files, folder));
    }
    lines.push({
      Way: way,
      'Slowest answer, ms': rounds.map(({ slowestAnswerMs }) => slowestAnswerMs).join(', '),
      'A bare server, ms': bare.join(', '),
      'Times as long (at most 2)': median(rounds.map(({ slowestAnswerMs }, at) => slowestAnswerMs / bare[at])).toFixed(
        1,
      ),
      'Rows, all counted right': rowsIn(files),
      'Seconds for all': Math.round(median(rounds.map(({ allImportedSeconds }) => allImportedSeconds))),
    });
  }
  printTable('Ten imports of 10 MB, submitted at once', lines);
}

function inFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = temporaryFolder('import-bench');
  return work(folder).finally(() => removeFolder(folder));
}

export const run = (): Promise<void> =>
  inFolder((folder) => withSystem('server', (system) => measureSpeed(system, folder)));

export const runCrowd = (): Promise<void> => inFolder(measureCrowd);
