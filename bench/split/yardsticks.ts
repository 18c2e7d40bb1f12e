import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import { Workbook } from '#workbook';
import { seconds } from '../support/figures.js';

const PEER = fileURLToPath(new URL('exceljs-peer.js', import.meta.url));
const BLOCKS_AT_ONCE = 4;

/** From file to zip, with no HTTP. Undefined if it fails, as it may for want of memory or file handles. */
export async function exceljsSeconds(path: string, column: string, folder: string): Promise<number | undefined> {
  const output = join(folder, 'exceljs');
  try {
    return await seconds(() => promisify(execFile)(process.execPath, [PEER, path, column, output]));
  } catch (error) {
    console.error(`exceljs failed: ${String(error).slice(0, 400)}`);
    return undefined;
  } finally {
    await rm(output, { recursive: true, force: true });
  }
}

/** What no splitter can avoid: inflating the workbook and deflating the same bytes, at level 1 and on all cores. */
export const floorSeconds = (path: string): Promise<number> =>
  seconds(async () => {
    const workbook = await Workbook.open(path, Infinity);
    const running: Promise<Buffer>[] = [];
    for (const { name } of workbook.package.entries) {
      for await (const chunk of workbook.package.stream(name)) {
        running.push(promisify(deflateRaw)(chunk, { level: 1, chunkSize: 1 << 18 }));
        if (running.length >= BLOCKS_AT_ONCE) await running.shift();
      }
    }
    await Promise.all(running);
    await workbook.close();
  });
