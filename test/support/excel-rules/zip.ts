import { crc32, inflateRawSync } from 'node:zlib';

const MOST_32 = 0xffffffff;
const HAS_DESCRIPTOR = 8;
const STORED = 0;

/** What both of an entry's headers say. */
interface Header {
  name: string;
  flags: number;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
}

const wide = (bytes: Buffer, at: number): number => Number(bytes.readBigUInt64LE(at));

function zip64Values(extra: Buffer): number[] | undefined {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    return Array.from({ length: extra.readUInt16LE(at + 2) >> 3 }, (_, nth) => wide(extra, at + 4 + 8 * nth));
  }
  return undefined;
}

/** `at` is where the flags are, from which on the two headers are laid out alike. */
function headerAt(zip: Buffer, at: number, nameAt: number): { header: Header; zip64?: number[]; end: number } {
  const extraAt = nameAt + zip.readUInt16LE(at + 20);
  const end = extraAt + zip.readUInt16LE(at + 22);
  const zip64 = zip64Values(zip.subarray(extraAt, end));
  const widened = (value: number): number => (value === MOST_32 ? (zip64?.shift() ?? value) : value);
  const header = {
    name: zip.toString('utf8', nameAt, extraAt),
    flags: zip.readUInt16LE(at),
    method: zip.readUInt16LE(at + 2),
    crc: zip.readUInt32LE(at + 8),
    size: widened(zip.readUInt32LE(at + 16)),
    packedSize: widened(zip.readUInt32LE(at + 12)),
  };
  return { header, zip64, end };
}

function describedAt(zip: Buffer, at: number): Partial<Header> {
  const start = zip.readUInt32LE(at) === 0x08074b50 ? at + 4 : at;
  const [crc, packedSize, size] = [0, 4, 8].map((field) => zip.readUInt32LE(start + field));
  return { crc, packedSize, size };
}

/** A zip's files, and what the strictest readers would refuse in it. It is for zips that fit in memory. */
export function readZip(zip: Buffer): { files: Map<string, Buffer>; faults: string[] } {
  const files = new Map<string, Buffer>();
  const faults: string[] = [];
  const end = zip.lastIndexOf('PK\x05\x06');
  if (end < 0) return { files, faults: ['the zip has no end'] };
  const isZip64 = end >= 20 && zip.readUInt32LE(end - 20) === 0x07064b50;
  const count = isZip64 ? wide(zip, wide(zip, end - 12) + 32) : zip.readUInt16LE(end + 10);
  if (isZip64 && count < 0xffff) faults.push('the zip ends as zip64 without need');

  const names = new Set<string>();
  let at = isZip64 ? wide(zip, wide(zip, end - 12) + 48) : zip.readUInt32LE(end + 16);
  for (let nth = 0; nth < count; nth++) {
    const central = headerAt(zip, at + 8, at + 46);
    const offset = zip.readUInt32LE(at + 42);
    const local = headerAt(zip, offset + 6, offset + 30);
    at = central.end + zip.readUInt16LE(at + 32);

    const { name, flags, method, crc, size, packedSize } = central.header;
    const dataEnd = local.end + packedSize;
    const said = { ...local.header, ...(flags & HAS_DESCRIPTOR ? describedAt(zip, dataEnd) : {}) };
    for (const field of Object.keys(said) as (keyof Header)[]) {
      if (said[field] !== central.header[field]) faults.push(`${name}: its headers differ in ${field}`);
    }
    if (flags & HAS_DESCRIPTOR && method === STORED) faults.push(`${name}: stored with a data descriptor`);
    if (central.zip64 ?? local.zip64) faults.push(`${name}: zip64 without need`);
    if (names.has(name.toLowerCase())) faults.push(`${name}: in the zip twice`);
    names.add(name.toLowerCase());

    const packed = zip.subarray(local.end, dataEnd);
    const content = method === STORED ? packed : inflateRawSync(packed);
    if (content.length !== size || crc32(content) !== crc) faults.push(`${name}: wrong size or checksum`);
    if (!name.endsWith('/')) files.set(name, content);
  }
  return { files, faults };
}
