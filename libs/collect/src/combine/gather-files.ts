import { mkdir, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { type InputFile, type JobContext, JobError, MOST_COMBINED_FILES, text } from '#contract';
import { peek, Zip } from '#workbook';
import { naming } from './about-file.js';

/** What macOS, Windows and an open Excel leave in a folder unasked. */
const LITTER = /(^|\/)(__MACOSX\/|(\._|~\$|\.~lock\.)[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
/** A workbook is a zip too. */
const OF_A_WORKBOOK = /^(\[Content_Types\]\.xml|mimetype|_rels\/\.rels|xl\/workbook\.xml)$/i;
const BY_NAME = new Intl.Collator('en', { numeric: true });

export interface GatheredFile extends InputFile {
  /** Its own, for what opening it leaves behind. */
  workFolder: string;
}

/** The files in a zip, `2.xlsx` before `10.xlsx`. Undefined for anything that is no zip of files. */
async function unpacked(file: InputFile, folder: string, context: JobContext): Promise<InputFile[] | undefined> {
  if ((await peek(file.path)).container !== 'zip') return undefined;
  const zip = await Zip.open(file.path, context.limits.expandedBytes);
  try {
    const entries = zip.entries.filter(({ name }) => !LITTER.test(name));
    if (entries.length === 0 || entries.some(({ name }) => OF_A_WORKBOOK.test(name))) return undefined;
    checkCount(entries.length);
    entries.sort((one, other) => BY_NAME.compare(one.name, other.name));
    const hasFolders = new Set(entries.map(({ name }) => posix.dirname(name))).size > 1;
    const phase = text('combine_unpacking', { file: file.name });
    await mkdir(folder);
    const files: InputFile[] = [];
    for (const entry of entries) {
      context.progress({ step: 'unpacking', phase, unit: 'files', done: files.length, total: entries.length });
      const path = join(folder, String(files.length));
      await writeFile(path, zip.stream(entry), { mode: 0o600, signal: context.signal });
      files.push({ path, name: hasFolders ? entry.name : posix.basename(entry.name) });
    }
    return files;
  } finally {
    await zip.close();
  }
}

function checkCount(count: number): void {
  if (count > MOST_COMBINED_FILES)
    throw new JobError('limit_exceeded', text('combine_too_many_files', { files: MOST_COMBINED_FILES }));
}

/** The uploads in their order, with each zip in place of its files. No two have one name. */
export async function gatherFiles(context: JobContext): Promise<GatheredFile[]> {
  const files: InputFile[] = [];
  for (const [nth, upload] of [context.input, ...context.extraInputs].entries()) {
    const folder = join(context.workFolder, `zip-${nth}`);
    files.push(...((await naming(upload.name, () => unpacked(upload, folder, context))) ?? [upload]));
    checkCount(files.length);
  }
  const taken = new Set<string>();
  return files.map(({ path, name: given }, nth) => {
    const wished = given.replace(/\p{Cc}/gu, ' ').trim();
    let name = wished;
    for (let copy = 2; taken.has(name); copy++) name = wished.replace(/(?=(\.\w+)?$)/, ` (${copy})`);
    taken.add(name);
    return { path, name, workFolder: join(context.workFolder, `file-${nth}`) };
  });
}
