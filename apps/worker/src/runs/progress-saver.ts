import type { Progress } from '#contract';
import type { SavedProgress } from '#platform';

/** The pause between saves is a tenth of the run so far, within these bounds: a long run's bar moves little anyway. */
const PAUSE_MS = { least: 100, most: 500 };
/** A pace measured over less time says little. */
const ETA_AFTER_MS = 1000;

export type Figures = Pick<SavedProgress, 'step' | 'unit' | 'done' | 'total'>;

/** Saves a run's progress two to ten times a second, in order, and a new step at once. */
export class ProgressSaver {
  private readonly startedAt = performance.now();
  private latest?: SavedProgress;
  private stepStart = { at: 0, done: 0 };
  private timer?: NodeJS.Timeout;
  private unsaved = false;
  private saving = false;
  private urgent = false;
  private stopped = false;

  constructor(private readonly save: (progress: SavedProgress) => Promise<void>) {}

  report({ step, phase, unit, total, done: claimed }: Progress): void {
    const at = performance.now();
    const newStep = step !== this.latest?.step;
    const done = Math.max(newStep ? 0 : (this.latest?.done ?? 0), total > 0 ? Math.min(claimed, total) : claimed);
    if (newStep) this.stepStart = { at, done };
    const knownTotal = total > 0 ? Math.max(total, done) : 0;
    this.latest = { step, phase, unit, done, total: knownTotal, eta_seconds: this.etaAt(at, done, knownTotal) };
    this.unsaved = true;
    this.urgent ||= newStep;
    this.saveIfDue();
  }

  /** Gives the last figures that were reported, saved or not. */
  stop(): Figures | undefined {
    this.stopped = true;
    clearTimeout(this.timer);
    if (!this.latest) return undefined;
    const { step, unit, done, total } = this.latest;
    return { step, unit, done, total };
  }

  private etaAt(at: number, done: number, total: number): number | null {
    const [elapsed, advanced] = [at - this.stepStart.at, done - this.stepStart.done];
    if (total === 0 || advanced === 0 || elapsed < ETA_AFTER_MS) return null;
    return Math.min(Math.ceil((((total - done) / advanced) * elapsed) / 1000), 2 ** 31 - 1);
  }

  private saveIfDue(): void {
    if (!this.latest || !this.unsaved || this.saving || this.stopped || (this.timer && !this.urgent)) return;
    [this.saving, this.unsaved, this.urgent] = [true, false, false];
    const pause = Math.min(Math.max((performance.now() - this.startedAt) / 10, PAUSE_MS.least), PAUSE_MS.most);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.saveIfDue();
    }, pause);
    void this.save(this.latest)
      .catch(() => (this.unsaved = true))
      .finally(() => {
        this.saving = false;
        this.saveIfDue();
      });
  }
}
