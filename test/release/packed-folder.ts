/** A folder as one small file. A database repeats itself over megabytes, which Brotli finds and a zip alone does not. */
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';

export function pack(folder, path) {
  const entries = {};
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    const [entry, facts] = [name.replaceAll(sep, '/'), statSync(join(folder, name))];
    if (facts.isDirectory()) entries[`${entry}/`] = new Uint8Array();
    if (facts.isFile()) entries[entry] = readFileSync(join(folder, name));
  }
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
  writeFileSync(path, brotliCompressSync(zipSync(entries, { level: 0 }), { params }));
}

export function unpack(path, folder) {
  for (const [name, bytes] of Object.entries(unzipSync(brotliDecompressSync(readFileSync(path))))) {
    const isFolder = name.endsWith('/');
    mkdirSync(isFolder ? join(folder, name) : dirname(join(folder, name)), { recursive: true, mode: 0o700 });
    if (!isFolder) writeFileSync(join(folder, name), bytes);
  }
}
