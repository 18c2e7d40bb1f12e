/** Runs the split job with no system around it, and looks inside what it gives. */
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect } from 'vitest';
import type { SplitOptions } from '#contract';
import { splitJob } from '#split';
import { entriesOf, withUpload } from '../support/books/index.js';

export interface Split {
  /** By file name. */
  parts: Record<string, Buffer>;
  warnings: string[];
}

export function split(book: Buffer, options: SplitOptions = {}, name = 'sales.xlsx'): Promise<Split> {
  return withUpload(book, name, async (context) => {
    const by = options.rows_per_file ? {} : { column: 'Region' };
    const { file } = await splitJob.run({ ...by, ...options }, context);
    const warnings = [...new Set(context.warnings.map(({ code }) => code))];
    return { parts: entriesOf(await readFile(file!.path)), warnings };
  });
}

export const xmlOf = (book: Buffer, path = 'xl/worksheets/sheet1.xml'): string => String(entriesOf(book)[path]);

/** Every name and every byte of a workbook's entries. */
export const everyByteOf = (book: Buffer): string =>
  Object.entries(entriesOf(book))
    .map(([name, bytes]) => `${name}\n${bytes.toString('latin1')}`)
    .join('\n');

type Attributes = Record<string, string>;

/** A line for each tag and text, whatever the order of attributes. */
function linesOf(xml: string, rename: (value: string) => string): string[] {
  const lines: string[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const pairs = Object.entries(attributes as Attributes).map(([key, value]) => `${key}=${rename(value)}`);
    lines.push(`<${[name, ...pairs.sort()].join(' ')}>`);
  });
  parser.on('text', (text) => text.trim() && lines.push(text));
  parser.write(xml).close();
  return lines;
}

function linksOf(entries: Record<string, Buffer>, path: string): Attributes[] {
  const links: Attributes[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => name === 'Relationship' && links.push(attributes as Attributes));
  const listing = posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`);
  if (listing in entries) parser.write(String(entries[listing])).close();
  return links;
}

/** A sheet's XML with each shared string in place of its index. */
function withStrings(xml: string, entries: Record<string, Buffer>): string {
  const strings = Array.from(String(entries['xl/sharedStrings.xml']).matchAll(/<si>(.*?)<\/si>/gs), ([, item]) => item);
  return xml.replace(/(t="s"[^>]*><v>)(\d+)/g, (_, start: string, index: string) => start + strings[Number(index)]);
}

/**
 * All that a workbook says, free of what its writer may choose: the names of its files, the ids of its links and the
 * order of its strings. It fails if a link dangles, or if a file is not linked to or has no content type.
 */
export function contentOf(book: Buffer): unknown {
  const entries = entriesOf(book);
  const types = String(entries['[Content_Types].xml']);
  const unreached = new Set(Object.keys(entries).filter((name) => !/\.rels$|^\[/.test(name)));

  const describe = (path: string): unknown => {
    unreached.delete(path);
    if (path) expect(Object.keys(entries)).toContain(path);
    const type = path && new RegExp(`PartName="/${path}" ContentType="([^"]+)"`).exec(types)![1];
    if (path === 'xl/sharedStrings.xml') return type;

    const links = linksOf(entries, path);
    const order: string[] = [];
    const rename = (value: string): string => (links.some(({ Id }) => Id === value) ? `#${order.push(value)}` : value);
    const isXml = /\.[xv]ml$/.test(path);
    const content = isXml
      ? linesOf(withStrings(String(entries[path]), entries), rename)
      : path && entries[path].toString('hex');
    const linked = links.map(({ Id, Type, Target, TargetMode }) => [
      order.includes(Id) ? `#${order.indexOf(Id) + 1} ${Type}` : Type,
      TargetMode ? Target : describe(posix.resolve('/', posix.dirname(path), Target).slice(1)),
    ]);
    return { type, content, linked: Object.fromEntries(linked) as unknown };
  };
  const content = describe('');
  expect([...unreached]).toEqual([]);
  return content;
}
