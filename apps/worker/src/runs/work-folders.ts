import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Inject, Injectable } from '@nestjs/common';
import { type Attempt, RunRepository, SETTINGS, type Settings } from '#platform';

const nameOf = ({ id, attempt }: Attempt): string => `${id}-${attempt}`;
const NAME = /^([0-9a-f-]{36})-\d+$/;

/** Each attempt's scratch space. Several workers may share the folder that holds them. */
@Injectable()
export class WorkFolders {
  private readonly root: string;
  private readonly own = new Set<string>();

  constructor(
    private readonly runs: RunRepository,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.root = join(settings.dataFolder, 'work');
  }

  async within<Result>(run: Attempt, use: (folder: string) => Promise<Result>): Promise<Result> {
    const name = nameOf(run);
    this.own.add(name);
    try {
      await mkdir(join(this.root, name), { recursive: true, mode: 0o700 });
      return await use(join(this.root, name));
    } finally {
      await this.remove(name).catch(() => undefined); // then it counts as abandoned
      this.own.delete(name);
    }
  }

  /** What a dead worker left may hold a decrypted workbook, so it does not wait for expiry. */
  async removeAbandoned(): Promise<void> {
    const names = await readdir(this.root).catch(() => []);
    const others = names.filter((name) => NAME.test(name) && !this.own.has(name));
    if (others.length === 0) return;
    const running = await this.runs.stillRunning(others.map((name) => name.replace(NAME, '$1')));
    const inUse = new Set(running.map(nameOf));
    for (const name of others) if (!inUse.has(name)) await this.remove(name);
  }

  private remove(name: string): Promise<void> {
    return rm(join(this.root, name), { recursive: true, force: true, maxRetries: 3 });
  }
}
