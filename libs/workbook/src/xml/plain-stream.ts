import { damaged, entryTooLarge } from '../errors.js';
import { MAX_ROW_BYTES } from '../limits.js';
import { escapeText } from './escapes.js';
import { xmlEncodingOf } from './parse.js';

const LESS_THAN = 0x3c;
const SLASH = 0x2f;
const EXCLAMATION = 0x21;
const QUESTION = 0x3f;
const NOTHING = Buffer.alloc(0);

const CDATA = '<![CDATA[';
const ASIDES = [
  { open: '<!--', close: '-->' },
  { open: '<?', close: '?>' },
  { open: CDATA, close: ']]>' },
];

/**
 * Makes a large entry simple enough to scan as bytes: UTF-8, no declaration, comments or CDATA, and no prefix on the
 * root's own namespace. In what it yields, every `<` begins a tag. A chunk may end anywhere.
 */
export async function* plainXml(source: AsyncIterable<Buffer>, place: string): AsyncGenerator<Buffer> {
  yield* withoutRootPrefix(withoutAsides(asUtf8(source), place), place);
}

async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(xmlEncodingOf(chunk));
    yield decoder.encoding === 'utf-8' ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
  }
}

/** Searches for the rare byte, since a search for `<!` would stop at every tag. */
function hasTagStartingWith(bytes: Buffer, mark: number): boolean {
  let at = bytes.indexOf(mark, 1);
  while (at > 0 && bytes[at - 1] !== LESS_THAN) at = bytes.indexOf(mark, at + 1);
  return at > 0;
}

async function* withoutAsides(chunks: AsyncIterable<Buffer>, place: string): AsyncGenerator<Buffer> {
  let held: Buffer = NOTHING;
  for await (const chunk of chunks) {
    const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const pieces: Buffer[] = [];
    let done = 0;
    let end = bytes.at(-1) === LESS_THAN ? bytes.length - 1 : bytes.length;

    if (hasTagStartingWith(bytes, EXCLAMATION) || hasTagStartingWith(bytes, QUESTION)) {
      const xml = bytes.toString('latin1');
      const starts = /<[!?]/g;
      for (let start = starts.exec(xml); start; start = starts.exec(xml)) {
        const { index } = start;
        const aside = ASIDES.find(({ open }) => xml.startsWith(open, index));
        if (!aside && index + CDATA.length <= xml.length) throw damaged(place);
        const close = aside ? xml.indexOf(aside.close, index + aside.open.length) : -1;
        if (!aside || close < 0) {
          end = index;
          break;
        }
        pieces.push(bytes.subarray(done, index));
        if (aside.open === CDATA) pieces.push(escapedCdata(xml.slice(index + CDATA.length, close)));
        done = starts.lastIndex = close + aside.close.length;
      }
    }
    held = bytes.subarray(end);
    if (held.length > MAX_ROW_BYTES) throw entryTooLarge(place);
    const rest = bytes.subarray(done, end);
    yield pieces.length > 0 ? Buffer.concat([...pieces, rest]) : rest;
  }
  if (held.length > 0) throw damaged(place);
}

const escapedCdata = (latin1: string): Buffer => Buffer.from(escapeText(latin1.replace(/\r\n?/g, '\n')), 'latin1');

async function* withoutRootPrefix(chunks: AsyncIterable<Buffer>, place: string): AsyncGenerator<Buffer> {
  let prefix: Buffer | undefined;
  let held: Buffer = NOTHING;
  for await (const chunk of chunks) {
    let bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    held = NOTHING;
    if (!prefix) {
      const start = bytes.indexOf(LESS_THAN);
      const end = start < 0 ? -1 : bytes.indexOf('>', start);
      if (end < 0) {
        held = bytes;
        if (held.length > MAX_ROW_BYTES) throw entryTooLarge(place);
        continue;
      }
      const root = bytes.toString('utf8', start, end);
      prefix = Buffer.from(/^<([^\s:/]+:)/.exec(root)?.[1] ?? '');
      bytes =
        prefix.length > 0
          ? Buffer.concat([
              Buffer.from(withDefaultNamespace(root, prefix.toString().slice(0, -1))),
              bytes.subarray(end),
            ])
          : bytes.subarray(start);
    }
    if (prefix.length === 0) {
      yield bytes;
      continue;
    }
    const lastTag = bytes.lastIndexOf(LESS_THAN);
    const end = lastTag >= 0 && bytes.length - lastTag < prefix.length + 2 ? lastTag : bytes.length;
    held = bytes.subarray(end);
    yield stripPrefix(bytes.subarray(0, end), prefix);
  }
  yield held;
}

function withDefaultNamespace(rootTag: string, prefix: string): string {
  const declarations = [...rootTag.matchAll(/\sxmlns:([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g)];
  const namespace = declarations.find(([, name]) => name === prefix)?.[2] ?? '""';
  return rootTag
    .replace(/\sxmlns\s*=\s*("[^"]*"|'[^']*')/, '')
    .replace(/^<[^\s/]+/, (name) => `${name} xmlns=${namespace}`);
}

function stripPrefix(bytes: Buffer, prefix: Buffer): Buffer {
  const plain = Buffer.allocUnsafe(bytes.length);
  let written = 0;
  for (let at = 0; at < bytes.length;) {
    if ((plain[written++] = bytes[at++]) !== LESS_THAN) continue;
    if (bytes[at] === SLASH) plain[written++] = bytes[at++];
    let matched = 0;
    while (matched < prefix.length && bytes[at + matched] === prefix[matched]) matched++;
    if (matched === prefix.length) at += matched;
  }
  return plain.subarray(0, written);
}
