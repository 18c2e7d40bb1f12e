import type { JobOutcome, StoredPart, Text } from '#contract';

export type SplitOutcome = JobOutcome & {
  result: { rows: number; files: number };
  file: NonNullable<JobOutcome['file']>;
  parts: StoredPart[];
};

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** The plan's files, once their rows are dealt. Each can be read once. */
export interface Written {
  contentOf: (file: number) => Chunks | Promise<Chunks>;
  /** Where the parts share a workbook: the names of a part's sheets. */
  sheetsOf?: (part: number) => readonly string[];
}

/** Where the parts go: into the result, or one of them before the sender's eyes. */
export interface Destination {
  /** What progress says while the rows are dealt, and how many that will be. */
  phase: Text;
  rows: number;
  wants: (part: number) => boolean;
  take: (written: Written) => Promise<SplitOutcome>;
}
