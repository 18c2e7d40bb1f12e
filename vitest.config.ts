import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const conditions = ['sheetmill-source'];

/** A job process runs one job after another, so these files can share one too, and load the engines once. */
const ENGINES = ['libs/{collect,contract,datasets,split,table,workbook}/**/*.test.ts', 'test/split/*.test.ts'];
/** They replace or watch a module. */
const MOCKING = ['test/split/{no-lexicon,passes}.test.ts'];

/** Vitest starts with the largest files. These are small and long, and would be left to run alone at the end. */
const LONG = /test\/(release|chaos|faults|fuzz|browser|import|stores|tasks\/new-kind|split\/no-lexicon)/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    // A process is kept only for a file that follows at once, so these run in one stretch.
    const sharing = sorted.filter(({ project }) => !project.config.isolate);
    const long = sorted.filter(({ moduleId }) => LONG.test(moduleId));
    const others = sorted.filter((file) => !long.includes(file) && !sharing.includes(file));
    // They take turns with the others, since many of them wait while those compute.
    return [...long.flatMap((file) => [file, ...others.splice(0, 1)]), ...others, ...sharing];
  }
}

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    projects: [
      { extends: true, test: { name: 'engines', include: ENGINES, exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: 'mocking', include: MOCKING } },
      { extends: true, test: { name: 'systems', include: ['{libs,apps,test}/**/*.test.ts'], exclude: ENGINES } },
    ],
    // The AWS SDK would otherwise ask a cloud's metadata address for whatever a test leaves unset.
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
    // Longer than a wait's own patience, which says what it was waiting for.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
    // One more than a small machine has cores: a whole system's test spends much of its time waiting.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
  },
});
