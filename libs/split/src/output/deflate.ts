import { constants, createDeflateRaw, type DeflateRaw } from 'node:zlib';
import pLimit from 'p-limit';

// Level 6 costs twice the time for a fifth fewer bytes.
const LEVEL = 1;
const STREAMS = 16;
/** A trip to the thread pool takes longer than so few bytes are worth. */
const STORED_UP_TO = 1024;

/** Closes a run of blocks from `deflateBlock`. */
export const FINAL_BLOCK = Buffer.from([3, 0]);

// Opening a zlib stream costs more than deflating a small block, so a few live as long as the process.
const idle: DeflateRaw[] = [];
const limit = pLimit(STREAMS);

const openStream = (): DeflateRaw =>
  createDeflateRaw({ level: LEVEL, flush: constants.Z_FULL_FLUSH, chunkSize: 1 << 18 });

/** A block that holds its bytes as they are: a header, their length, and that length's complement. */
function storedBlock(bytes: Uint8Array): Buffer {
  const header = Buffer.alloc(5);
  header.writeUInt16LE(bytes.length, 1);
  header.writeUInt16LE(bytes.length ^ 0xffff, 3);
  return Buffer.concat([header, bytes]);
}

/** Deflates on the thread pool. A block leans on no other, so blocks can be strung together in any order. */
export const deflateBlock = (bytes: Uint8Array): Promise<Buffer> =>
  bytes.length <= STORED_UP_TO ? Promise.resolve(storedBlock(bytes)) : limit(() => deflateOnStream(bytes));

const deflateOnStream = (bytes: Uint8Array): Promise<Buffer> =>
  new Promise<Buffer>((resolve, reject) => {
    const stream = idle.pop() ?? openStream();
    const pieces: Buffer[] = [];
    const collect = (piece: Buffer): number => pieces.push(piece);
    stream.on('data', collect).once('error', reject);
    stream.write(bytes, (error) => {
      if (error) return reject(error);
      while (stream.read() !== null);
      idle.push(stream.off('data', collect).off('error', reject));
      resolve(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
    });
  });
