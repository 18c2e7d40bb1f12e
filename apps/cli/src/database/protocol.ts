/** The little that the bridge must know of PostgreSQL's wire protocol. */

function message(type: string, body: Buffer | string = ''): Buffer {
  const bytes = Buffer.concat([Buffer.from(type), Buffer.alloc(4), Buffer.from(body)]);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

export const SYNC = message('S');
export const query = (sql: string): Buffer => message('Q', `${sql}\0`);
export const copyFail = (reason: string): Buffer => message('f', `${reason}\0`);
export const fatalError = (code: string, reason: string): Buffer => message('E', `SFATAL\0C${code}\0M${reason}\0\0`);

const READY = message('Z', 'I');
/** "Authenticated" and "ready": the socket's folder is the only guard. */
export const WELCOME = Buffer.concat([message('R', Buffer.alloc(4)), READY]);

/** Whether a reply ends in ReadyForQuery, which is followed by one letter of status. */
export const endsReady = (reply: Buffer): boolean => reply.subarray(-READY.length, -1).equals(READY.subarray(0, -1));
export const endsIdle = (reply: Buffer): boolean => reply.subarray(-READY.length).equals(READY);

/** A client's messages, up to one after which it waits for a reply. */
export interface Request {
  kind: 'startup' | 'query' | 'sync' | 'flush';
  bytes: Buffer;
}

const ENDINGS: Record<string, Request['kind'] | undefined> = { Q: 'query', S: 'sync', H: 'flush' };
const KNOWN_TYPES = 'QSHPBDECdcf';
const LONGEST_MESSAGE = 256 * 1024 * 1024;

/** Only whole requests come out, so a client that stalls in mid-message holds up nobody. Ends at "terminate". */
export async function* readRequests(source: AsyncIterable<Buffer>): AsyncGenerator<Request> {
  let chunks: Buffer[] = [];
  let buffered = 0;
  let needed = 0;
  let messages: Buffer[] = [];
  // The startup message alone has no type before its length.
  let lengthAt = 0;

  for await (const chunk of source) {
    chunks.push(chunk);
    buffered += chunk.length;
    if (buffered < needed) continue;

    let rest = Buffer.concat(chunks);
    while (rest.length >= (needed = sizeOfNext(rest, lengthAt))) {
      const type = String.fromCharCode(rest[0]);
      if (lengthAt > 0 && !KNOWN_TYPES.includes(type)) return;
      const kind = lengthAt === 0 ? 'startup' : ENDINGS[type];
      messages.push(rest.subarray(0, needed));
      rest = rest.subarray(needed);
      lengthAt = 1;
      if (!kind) continue;
      yield { kind, bytes: Buffer.concat(messages) };
      messages = [];
    }
    chunks = [rest];
    buffered = rest.length;
  }
}

function sizeOfNext(bytes: Buffer, lengthAt: number): number {
  if (bytes.length < lengthAt + 4) return lengthAt + 4;
  const length = bytes.readInt32BE(lengthAt);
  if (length < 4 || length > LONGEST_MESSAGE) throw new Error(`A message cannot be ${length} bytes long`);
  return lengthAt + length;
}
