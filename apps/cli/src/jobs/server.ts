import { setTimeout as sleep } from 'node:timers/promises';
import { API_PREFIX, type Language, type Problem } from '#contract';
import { CommandError, EXIT } from '../exit.js';

/** Long enough for a server to be restarted. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 1000;
const TRY_AGAIN = [429, 502, 503, 504];

type Request = Omit<RequestInit, 'headers'> & { headers?: Record<string, string> };

/** Whether `fetch`, or the reading of its body, lost the connection. */
const isNetworkFault = (error: unknown): error is Error => error instanceof TypeError && error.cause !== undefined;

/** A Sheetmill server, as one caller sees it: the holder of `key`, or else a guest. */
export class Server {
  private readonly headers: Record<string, string>;
  /** None until the server has answered once, so that a wrong address fails at once. */
  private patienceMs = 0;

  private constructor(
    private readonly url: string,
    language: Language,
    private readonly key?: string,
  ) {
    this.headers = { 'Accept-Language': language, ...(key && { Authorization: `Bearer ${key}` }) };
  }

  /** Checks the address and the key before any file is sent. */
  static async reach(url: string, language: Language, key = process.env.SHEETMILL_KEY?.trim()): Promise<Server> {
    if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
      throw new CommandError('The flag --url must be an address such as http://127.0.0.1:3000.', EXIT.usage);
    }
    if (/[^!-~]/.test(key ?? '')) throw new CommandError('SHEETMILL_KEY is not an API key: copy it again.', EXIT.usage);
    const server = new Server(url.replace(/\/+$/, ''), language, key);
    await server.json('/me');
    server.patienceMs = PATIENCE_MS;
    return server;
  }

  /** One try, whatever comes of it. */
  async fetch(path: string, request: Request = {}): Promise<Response> {
    const headers = { ...this.headers, ...request.headers };
    // Following a redirect would drop the key, or the upload.
    const response = await fetch(this.url + API_PREFIX + path, { ...request, headers, redirect: 'manual' });
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    if (cookies.length > 0) this.headers.Cookie = cookies.join('; ');
    return response;
  }

  /** Sends a request and reads its reply, trying again while the server is away or busy. */
  async call<Result>(path: string, request: Request, read: (response: Response) => Promise<Result>): Promise<Result> {
    for (let deadline: number | undefined; ; await sleep(RETRY_MS)) {
      const isTooLate = (): boolean => Date.now() >= (deadline ??= Date.now() + this.patienceMs);
      try {
        const response = await this.fetch(path, request);
        if (response.ok) return await read(response);
        const refusal = await this.refusalIn(response);
        if (!TRY_AGAIN.includes(response.status) || isTooLate()) throw refusal;
      } catch (error) {
        if (!isNetworkFault(error)) throw error;
        if (!isTooLate()) continue;
        const { code, message } = error.cause as NodeJS.ErrnoException;
        throw this.unreachable(code ?? message);
      }
    }
  }

  json<Result>(path: string, request: Request = {}): Promise<Result> {
    return this.call(path, request, (response) => {
      if (!response.headers.get('Content-Type')?.includes('json')) throw this.unreachable('something else answered');
      return response.json() as Promise<Result>;
    });
  }

  post<Result>(path: string, body: object = {}): Promise<Result> {
    const headers = { 'Content-Type': 'application/json' };
    return this.json(path, { method: 'POST', headers, body: JSON.stringify(body) });
  }

  private async refusalIn(response: Response): Promise<CommandError> {
    const { status, headers } = response;
    const { code, detail } = ((await response.json().catch(() => null)) ?? {}) as Partial<Problem>;
    if (status === 401) {
      const fault = this.key ? 'does not accept the key in SHEETMILL_KEY' : 'needs an API key in SHEETMILL_KEY';
      return new CommandError(`The server ${fault}: create one on your account’s page.`, EXIT.refused, code);
    }
    if (detail) return new CommandError(detail, status >= 500 ? EXIT.unreachable : EXIT.refused, code);
    if (status === 413) {
      const sentence = 'The file is too large for the proxy in front of Sheetmill: ask its administrator.';
      return new CommandError(sentence, EXIT.refused, 'file_too_large');
    }
    return this.unreachable(headers.has('Location') ? `it has moved to ${headers.get('Location')}` : `HTTP ${status}`);
  }

  private unreachable(reason: string): CommandError {
    const sentence = `Cannot reach Sheetmill at ${this.url} (${reason}): start it, or correct --url.`;
    return new CommandError(sentence, EXIT.unreachable, 'unreachable');
  }
}
