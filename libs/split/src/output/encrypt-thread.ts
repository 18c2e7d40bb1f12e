/** A thread that encrypts workbooks as Excel does: ECMA-376 agile encryption, with AES-256 and SHA-512. */
import { hash } from 'node:crypto';
import { createRequire } from 'node:module';
import { parentPort } from 'node:worker_threads';

export interface ToEncrypt {
  content: Uint8Array;
  password: string;
}

interface Agile {
  encrypt: (content: Buffer, password: string) => Buffer;
  convertPasswordToKey: (
    password: string,
    algorithm: string,
    salt: Buffer,
    spins: number,
    bits: number,
    block: Buffer,
  ) => Buffer;
}

const agile = createRequire(import.meta.url)('officecrypto-tool/src/crypto/ecma376_agile.js') as Agile;

/** The password, hashed with its salt and then again for each spin. A hash as text costs no buffer. */
function stretched(password: string, algorithm: string, salt: Buffer, spins: number): Buffer {
  const first = hash(algorithm, Buffer.concat([salt, Buffer.from(password, 'utf16le')]), 'buffer');
  const round = Buffer.concat([Buffer.alloc(4), first]);
  for (let spin = 0; spin < spins; spin++) {
    round.writeUInt32LE(spin);
    round.write(hash(algorithm, round, 'binary'), 4, 'binary');
  }
  return round.subarray(4);
}

/** A file has three keys, which differ only in the last step. The library would stretch the password for each. */
function encrypt({ content, password }: ToEncrypt): Buffer {
  let base: Buffer | undefined;
  const once: Agile = {
    ...agile,
    convertPasswordToKey(_, algorithm, salt, spins, bits, block) {
      base ??= stretched(password, algorithm, salt, spins);
      return hash(algorithm, Buffer.concat([base, block]), 'buffer').subarray(0, bits / 8);
    },
  };
  return once.encrypt(Buffer.from(content.buffer, content.byteOffset, content.byteLength), password);
}

parentPort?.on('message', (task: ToEncrypt) => parentPort?.postMessage(encrypt(task)));
