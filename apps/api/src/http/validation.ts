import type { z } from 'zod';
import { Refusal, text, type Text } from '#contract';

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
  /** A rule that a person can break in the page has `words` for them. */
  params?: { words?: Text };
}

const FAULTS_NAMED = 5;

export function invalidRequest(issues: readonly Issue[]): Refusal {
  const words = issues.length === 1 && issues[0].params?.words;
  if (words) return new Refusal('invalid_request', words);
  const faults = issues.slice(0, FAULTS_NAMED).map(({ path = [], message }) => {
    const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
    return place ? `${place}: ${message}.` : `${message}.`;
  });
  return new Refusal('invalid_request', text('invalid_request', { faults: faults.join(' ') }));
}

export function validated<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw invalidRequest(parsed.error.issues);
  return parsed.data;
}
