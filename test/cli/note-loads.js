// Preloaded into every process: notes each module that it imports, in the file `NOTE_LOADS_IN`.
import { appendFileSync } from 'node:fs';
import { register } from 'node:module';
import { basename } from 'node:path';
import { isMainThread } from 'node:worker_threads';

let program;

export function initialize(name) {
  program = name;
}

export function load(url, context, next) {
  appendFileSync(process.env.NOTE_LOADS_IN, `${program} ${url}\n`);
  return next(url, context);
}

if (isMainThread) register(import.meta.url, { data: basename(process.argv[1], '.js') });
