import { Worker } from 'node:worker_threads';
import { favourMainThread } from '#platform/process/priority';
import { programFile } from '#platform/process/programs';
import { readSettings } from '#platform/settings';
import type { Assignment, JobMessage } from './protocol.js';
import { runJob } from './run-job.js';
import { verdictOn } from './verdict.js';

// A job process: it runs one job at a time for its worker, and stays warm between them.

const settings = readSettings();
const tell = (message: JobMessage): void => void process.send?.(message, () => undefined);

favourMainThread(); // before the watchdog's thread starts, which must not fall behind
new Worker(programFile('watchdog'), {
  workerData: { memoryBytes: settings.limits.jobMemoryBytes, workerPid: process.ppid },
}).unref();

// A signal to the whole process group is the worker's to act on.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.on('uncaughtException', (error) => tell(verdictOn(error)));

process.on('message', (assignment: Assignment) => {
  void runJob(assignment, settings, tell).then((verdict) => {
    tell({ type: 'idle', residentBytes: process.memoryUsage.rss() });
    tell(verdict);
  });
});
tell({ type: 'ready' });
