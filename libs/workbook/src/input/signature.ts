import { open } from 'node:fs/promises';

export type Container = 'zip' | 'compound' | 'excel4' | 'other' | 'text';

/** How files begin, in hexadecimal. */
const SIGNATURES: [Container, RegExp][] = [
  ['zip', /^504b0[357]/],
  ['compound', /^d0cf11e0/],
  ['excel4', /^090[0248](0[4-9]|10)00/],
  // PDF, RTF, PNG, JPEG, GIF, RAR, 7z and gzip.
  ['other', /^(255044462d|7b5c727466|89504e47|ffd8ff|474946383[79]61|526172211a|377abcaf|1f8b)/],
];
const SIGNATURE_BYTES = 8;

export function containerOf(start: Buffer): Container {
  const hex = start.toString('hex', 0, SIGNATURE_BYTES);
  return SIGNATURES.find(([, signature]) => signature.test(hex))?.[0] ?? 'text';
}

export async function peek(path: string): Promise<{ container: Container; size: number }> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(SIGNATURE_BYTES), 0, SIGNATURE_BYTES, 0);
    return { container: containerOf(buffer), size: (await file.stat()).size };
  } finally {
    await file.close();
  }
}

/** Whether the start of a decoded file is binary data or JSON, which would pass for a CSV of nonsense. */
export function isNoTable(start: string): boolean {
  const controls = start.match(/[^\P{Cc}\t\n\r\x80-\x9f]/gu)?.length ?? 0;
  return controls > 2 + start.length / 50 || /^\s*(\[\s*\{|\{\s*")/.test(start);
}
