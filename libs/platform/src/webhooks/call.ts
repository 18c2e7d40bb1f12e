import { createHmac } from 'node:crypto';
import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { text } from '#contract';
import type { Delivery } from '../outbox/messages.js';
import { guarded, isRefusedAddress, RefusedAddress } from './addresses.js';
import { ATTEMPT_MS } from './channel.js';

export const SECRET_PREFIX = 'whsec_';

/** As Standard Webhooks has it. */
function signedHeaders(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

/** Only the reply's status is read. The connection is closed on its headers, whose size Node limits. */
function post(url: URL, headers: Record<string, string>, body: string, signal: AbortSignal): Promise<number> {
  return new Promise((resolve, reject) => {
    if (isRefusedAddress(url.hostname)) throw new RefusedAddress();
    const options = { method: 'POST', headers, signal, agent: false, lookup: guarded() };
    (url.protocol === 'https:' ? secureRequest : plainRequest)(url, options, (reply) => {
      resolve(reply.statusCode!);
      reply.destroy();
    })
      .on('error', reject)
      // As after a reply that switches protocols, which is neither an answer nor an error to Node.
      .on('close', () => reject(new Error('closed')))
      .end(body);
  });
}

export async function callWebhook(
  { url, secret }: { url: string; secret: string },
  { id, body: event }: { id: string; body: object },
): Promise<Delivery> {
  const signal = AbortSignal.timeout(ATTEMPT_MS);
  const body = JSON.stringify(event);
  const headers = { 'content-type': 'application/json', 'user-agent': 'Sheetmill', ...signedHeaders(secret, id, body) };
  try {
    const status = await post(new URL(url), headers, body, signal);
    const isRedirect = status >= 300 && status < 400;
    const reply = text(isRedirect ? 'webhook_redirected' : 'webhook_answered', { status });
    return status >= 200 && status < 300 ? { status: 'delivered', reply } : { status: 'failed', mayPass: true, reply };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const unanswered = signal.aborted
      ? text('webhook_timed_out', { seconds: ATTEMPT_MS / 1000 })
      : text('webhook_unreachable', { reason: code ?? message });
    return {
      status: 'failed',
      mayPass: true,
      reply: error instanceof RefusedAddress ? text('webhook_address_refused') : unanswered,
    };
  }
}
