import type { Task } from '#contract';
import { printable } from './output.js';

export type Shown = Pick<Task, 'phase'> & Partial<Pick<Task, 'done' | 'total' | 'eta_seconds' | 'queue_position'>>;

const BAR_WIDTH = 24;
const REDRAW_MS = 50;
const CLEAR_LINE = '\r\x1b[2K';
/** A line that wrapped could not be drawn over. */
const unwrapped = (line: string): string => `\x1b[?7l${line}\x1b[?7h`;

/** There is a bar only when the total is known. */
function progressLine({ phase, done = 0, total = 0, eta_seconds: eta, queue_position: place }: Shown): string {
  if (total === 0) return printable(phase) + (place ? ` (number ${place} in the queue)` : '');
  const share = Math.min(1, done / total);
  const bar = '█'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  const percent = String(Math.floor(share * 100)).padStart(3);
  return `${bar} ${percent}%  ${printable(phase)}${eta ? ` (${eta} s left)` : ''}`;
}

/** One line at the bottom of a terminal. It draws nothing into a pipe or a log. */
export class ProgressBar {
  private drawnAt = 0;
  private hadTotal = false;

  show(progress: Shown): void {
    const hasTotal = Boolean(progress.total);
    // A sentence without numbers may stand for a long time, so it is never skipped.
    if (hasTotal && this.hadTotal && Date.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = Date.now();
    this.hadTotal = hasTotal;
    this.draw(unwrapped(progressLine(progress)));
  }

  clear(): void {
    this.draw('');
  }

  private draw(line: string): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line);
  }
}
