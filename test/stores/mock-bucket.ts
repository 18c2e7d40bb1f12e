/** One bucket, `office`, on a loopback server that can be as particular as the real ones that cannot be run here. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Leaves the AWS SDK nowhere to look for credentials, neither on this machine nor off it. */
export const NO_CREDENTIALS = {
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) => (name.startsWith('AWS_') ? [[name, undefined]] : [])),
  ),
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: 'no-such-file',
  AWS_SHARED_CREDENTIALS_FILE: 'no-such-file',
};
export const CREDENTIALS = {
  ...NO_CREDENTIALS,
  AWS_ACCESS_KEY_ID: 'sheetmill',
  AWS_SECRET_ACCESS_KEY: 'only-for-tests',
};

const tags = (values) => Object.entries(values).reduce((xml, [name, value]) => `${xml}<${name}>${value}</${name}>`, '');

/** `refuse` may give `[status, code]` for a request. */
export async function mockBucket({ addressing = 'path', refuse = (_request) => undefined } = {}) {
  const objects = new Map();

  function answer({ method, headers, url }, body) {
    const { pathname, searchParams: query } = new URL(url, 'http://127.0.0.1');
    const path = decodeURIComponent(pathname).split('/').slice(1);
    const error = (status, Code) => [status, tags({ Error: tags({ Code }) })];
    if (addressing === 'host' && !headers.host.startsWith('office.')) return error(403, 'SecondLevelDomainForbidden');
    if (addressing === 'path' && pathname === '/') return [200, tags({ ListAllMyBucketsResult: '' })];
    if (addressing === 'path' && path.shift() !== 'office') return error(404, 'NoSuchBucket');

    const key = path.join('/');
    const refusal = refuse({ method, key, query });
    if (refusal) return error(...refusal);
    if (query.has('uploads')) return [200, tags({ ListMultipartUploadsResult: '' })];
    if (query.has('list-type')) {
      const contents = [...objects]
        .filter(([Key]) => Key.startsWith(query.get('prefix')))
        .map(([Key, { at }]) => tags({ Contents: tags({ Key, LastModified: at.toISOString() }) }));
      return [200, tags({ ListBucketResult: tags({ Name: 'office' }) + contents.join('') })];
    }
    if (method === 'GET') return objects.has(key) ? [200, objects.get(key).body] : error(404, 'NoSuchKey');
    if (method === 'PUT') objects.set(key, { body, at: new Date() });
    else objects.delete(key);
    return [200, ''];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = answer(request, await buffer(request));
    response.writeHead(status).end(body);
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const env = {
    ...CREDENTIALS,
    SHEETMILL_S3_URL: 's3://office/files',
    SHEETMILL_S3_ENDPOINT: `http://127.0.0.1:${port}`,
  };
  return { objects, port, env };
}
