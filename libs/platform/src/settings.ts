import { isIPv6 } from 'node:net';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { addressIn } from '#contract/addresses';
import { DEFAULT_JOB_LIMITS } from '#contract/job';

export const MEGABYTE = 1024 * 1024;

type NumberSetting = z.ZodDefault<z.ZodCoercedNumber>;

const amount = (fallback: number): NumberSetting =>
  z.coerce.number('a number above 0').positive('a number above 0').default(fallback);
/** A timer fires at once if it is set past 24 days, and a date too far off cannot be stored. */
const duration = (fallback: number, longest = 500_000): z.ZodDefault<z.ZodCoercedNumber> => {
  const range = `a number above 0, and ${longest} at most`;
  return z.coerce.number(range).positive(range).max(longest, range).default(fallback);
};
const whole = (fallback: number): NumberSetting =>
  z.coerce
    .number('a whole number above 0')
    .int('a whole number above 0')
    .positive('a whole number above 0')
    .default(fallback);
const address = (protocol: RegExp, example: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .refine((value) => protocol.test(value), `an address such as ${example}`)
    // PostgreSQL's address for a socket has no host.
    .refine(
      (value) => URL.canParse(value.replace('@/', '@host/')),
      'a valid address, with / # ? in a password as %2F %23 %3F',
    )
    .optional();
const PORT_RANGE = 'a port from 1 to 65535';

/** Every setting. Each error text completes the sentence "NAME must be …". */
export const environmentSchema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: z.coerce.number(PORT_RANGE).int(PORT_RANGE).min(1, PORT_RANGE).max(65535, PORT_RANGE).default(3000),
  DATABASE_URL: address(/^postgres(ql)?:\/\//, 'postgres://user:password@host:5432/sheetmill'),
  REDIS_URL: address(/^rediss?:\/\//, 'redis://host:6379'),
  SHEETMILL_DATA: z.string().default('data'),
  SHEETMILL_S3_URL: address(/^s3:\/\/[^/]/, 's3://bucket/prefix'),
  SHEETMILL_S3_ENDPOINT: address(/^https?:\/\//, 'http://host:8333'),
  SHEETMILL_AUTH: z.enum(['open', 'accounts'], 'open or accounts').optional(),
  SHEETMILL_ADMIN_KEY: z.string().min(16, 'at least 16 characters long').optional(),
  SHEETMILL_ALLOWED_HOSTS: z.string().default(''),
  SHEETMILL_TRUST_PROXY: z.string().optional(),
  SHEETMILL_PUBLIC_URL: address(/^https?:\/\/[^?#]+$/, 'https://sheetmill.example.com'),
  SHEETMILL_SMTP_URL: address(
    /^smtps?:\/\/[^/?#]+\/?$/,
    'smtp://user:password@host:587, with / # ? in a password as %2F %23 %3F',
  ),
  SHEETMILL_MAIL_FROM: z.string().refine(addressIn, 'a mail address, alone or as Payroll <pay@example.com>').optional(),
  SHEETMILL_MAILS_PER_MINUTE: amount(120),
  SHEETMILL_LOG: z.enum(['debug', 'info', 'warn', 'error'], 'debug, info, warn or error').optional(),
  SHEETMILL_CONCURRENCY: whole(Math.min(4, Math.max(2, availableParallelism()))),
  SHEETMILL_LEASE_SECONDS: duration(15),
  SHEETMILL_DRAIN_SECONDS: duration(20),
  SHEETMILL_MAX_UPLOAD_MB: amount(200),
  SHEETMILL_MAX_EXPANDED_MB: amount(DEFAULT_JOB_LIMITS.expandedBytes / MEGABYTE),
  SHEETMILL_MAX_PARTS: whole(DEFAULT_JOB_LIMITS.parts),
  SHEETMILL_MAX_RUN_SECONDS: duration(1800),
  SHEETMILL_MAX_JOB_MEMORY_MB: whole(1536),
  SHEETMILL_MAX_WAITING_TASKS: whole(1000),
  SHEETMILL_QUOTA_MB: amount(10_240),
  SHEETMILL_REQUESTS_PER_SECOND: whole(100),
  SHEETMILL_GUESTS_PER_MINUTE: whole(500),
  SHEETMILL_ANSWER_HOURS: duration(24, 1_000_000),
  SHEETMILL_RETENTION_DAYS: duration(7),
  SHEETMILL_ORPHAN_MINUTES: duration(60, 50_000),
});

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);

const consistentSchema = environmentSchema.refine((env) => !env.SHEETMILL_SMTP_URL || env.SHEETMILL_MAIL_FROM, {
  path: ['SHEETMILL_SMTP_URL'],
  error: 'set together with SHEETMILL_MAIL_FROM',
});

const settingsSchema = consistentSchema.transform((env) => ({
  host: env.HOST,
  port: env.PORT,
  databaseUrl: env.DATABASE_URL,
  redisUrl: env.REDIS_URL,
  dataFolder: resolve(env.SHEETMILL_DATA),
  s3: env.SHEETMILL_S3_URL ? { url: env.SHEETMILL_S3_URL, endpoint: env.SHEETMILL_S3_ENDPOINT } : undefined,
  auth: env.SHEETMILL_AUTH ?? (isLoopback(env.HOST) ? 'open' : 'accounts'),
  adminKey: env.SHEETMILL_ADMIN_KEY,
  allowedHosts: env.SHEETMILL_ALLOWED_HOSTS.toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean),
  trustProxy: env.SHEETMILL_TRUST_PROXY,
  publicUrl: env.SHEETMILL_PUBLIC_URL?.replace(/\/+$/, ''),
  mail:
    env.SHEETMILL_SMTP_URL && env.SHEETMILL_MAIL_FROM
      ? { url: env.SHEETMILL_SMTP_URL, from: env.SHEETMILL_MAIL_FROM }
      : undefined,
  mailsPerMinute: env.SHEETMILL_MAILS_PER_MINUTE,
  logLevel: env.SHEETMILL_LOG,
  concurrency: env.SHEETMILL_CONCURRENCY,
  leaseMs: env.SHEETMILL_LEASE_SECONDS * 1000,
  drainMs: env.SHEETMILL_DRAIN_SECONDS * 1000,
  answerMs: env.SHEETMILL_ANSWER_HOURS * 3_600_000,
  retentionMs: env.SHEETMILL_RETENTION_DAYS * 86_400_000,
  orphanMs: env.SHEETMILL_ORPHAN_MINUTES * 60_000,
  limits: {
    uploadBytes: Math.floor(env.SHEETMILL_MAX_UPLOAD_MB * MEGABYTE),
    expandedBytes: Math.floor(env.SHEETMILL_MAX_EXPANDED_MB * MEGABYTE),
    parts: env.SHEETMILL_MAX_PARTS,
    runMs: env.SHEETMILL_MAX_RUN_SECONDS * 1000,
    jobMemoryBytes: env.SHEETMILL_MAX_JOB_MEMORY_MB * MEGABYTE,
    waitingTasks: env.SHEETMILL_MAX_WAITING_TASKS,
    quotaBytes: Math.floor(env.SHEETMILL_QUOTA_MB * MEGABYTE),
    requestsPerSecond: env.SHEETMILL_REQUESTS_PER_SECOND,
    guestsPerMinute: env.SHEETMILL_GUESTS_PER_MINUTE,
  },
}));
export type Settings = z.infer<typeof settingsSchema>;

/** Where a browser on this machine finds the page. */
export function addressOf({ host, port }: Settings): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

/** Injects the settings: `@Inject(SETTINGS)`. */
export const SETTINGS = Symbol('settings');

/** A fault that the operator can mend. Its message is one sentence, shown without a stack. */
export class StartupError extends Error {}

export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ''));
  const parsed = settingsSchema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new StartupError(`The setting ${String(path[0])} must be ${message}: correct it, or unset it.`);
}
