import { isIP } from 'node:net';
import { S3, type S3ClientConfig, S3ServiceException } from '@aws-sdk/client-s3';
import { isOutage, Outage } from '../database/outage.js';
import { StartupError } from '../settings.js';

const CHECK_MS = 3000;

// The SDK's default of 50 sockets would let 50 slow downloads hold up every upload.
const agent = { maxSockets: Infinity };
const requestHandler = { connectionTimeout: 3000, socketTimeout: 60_000, httpAgent: agent, httpsAgent: agent };

/** Servers other than Amazon's have seldom a region, and not always the newer checksums. */
const compatibleServer = (endpoint: string, forcePathStyle: boolean): S3ClientConfig => ({
  requestHandler,
  endpoint,
  region: process.env.AWS_REGION || 'us-east-1',
  forcePathStyle,
  requestChecksumCalculation: 'WHEN_REQUIRED',
  responseChecksumValidation: 'WHEN_REQUIRED',
});

/** A server of one's own seldom has a host name for each bucket, and some clouds take nothing else. */
function waysToAddress(endpoint: string | undefined): S3ClientConfig[] {
  if (!endpoint) return [{ requestHandler }];
  const hasName = !isIP(new URL(endpoint).hostname.replace(/[[\]]/g, ''));
  return (hasName ? [true, false] : [true]).map((byPath) => compatibleServer(endpoint, byPath));
}

async function requireIdentity({ config }: S3): Promise<void> {
  await config.region().catch(() => {
    throw new StartupError('The bucket has no region: set AWS_REGION, or SHEETMILL_S3_ENDPOINT for another server.');
  });
  await config.credentials().catch(() => {
    throw new StartupError('There are no credentials for the bucket: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
  });
}

/** Gives the reason, if the server does not let this client list the bucket. */
async function refusalOf(s3: S3, Bucket: string, Prefix: string): Promise<string | undefined> {
  const abortSignal = AbortSignal.timeout(CHECK_MS);
  try {
    const { Name } = await s3.listObjectsV2({ Bucket, Prefix, MaxKeys: 1 }, { abortSignal });
    // A server that ignores the host name answers with its list of buckets.
    return Name ? undefined : 'with no list of files';
  } catch (error) {
    if (abortSignal.aborted) throw new Outage('The bucket’s server does not answer');
    if (isOutage(error)) throw error;
    if (error instanceof S3ServiceException) return error.name;
    return (error as NodeJS.ErrnoException).code ?? 'with no list of files';
  }
}

/** A client that the bucket answers. Fails with a sentence for a wrong bucket, region or key, and else as an outage. */
export async function reachBucket(bucket: string, prefix: string, endpoint?: string): Promise<S3> {
  const refusals = new Set<string>();
  for (const config of waysToAddress(endpoint)) {
    const s3 = new S3(config);
    await requireIdentity(s3);
    try {
      const refusal = await refusalOf(s3, bucket, prefix);
      if (!refusal) return s3;
      refusals.add(refusal);
    } catch (error) {
      // The server has answered by path, so it is not away: the bucket's own name just leads nowhere.
      if (refusals.size === 0 || !(error as NodeJS.ErrnoException).syscall) throw error;
    }
  }
  throw new StartupError(
    `The bucket’s server answered ${[...refusals].join(', then ')}: correct SHEETMILL_S3_URL, SHEETMILL_S3_ENDPOINT, or the AWS region and credentials.`,
  );
}
