import type { z } from 'zod';
import type { Need } from './accounts.js';
import { MOST_COMBINED_FILES } from './collecting.js';
import { type Text, text } from './messages/text.js';
import { combineOptions, mergeOptions, returnOptions } from './options/collect.js';
import { type ExportOptions, exportOptions, importOptions, sampleOptions, undoOptions } from './options/import.js';
import { sendOptions } from './options/send.js';
import { splitOptions } from './options/split.js';
import type { Counts } from './task.js';

/** The file fields of a form, by name: how many files each takes, and what they are. */
export type FileFields = Record<string, { most: number; description: string }>;

export interface KindDefinition {
  options: z.ZodObject;
  /** For a kind that starts from a file: the API then takes it at `POST /api/v1/<route>`. */
  upload?: {
    route: string;
    summary: string;
    adminsOnly?: boolean;
    /** For more than one `file`, or other files beside it. All but the first `file` are the job's `extraInputs`. */
    files?: FileFields;
  };
  /**
   * What a task's owner must be allowed. Without it the task is refused or cancelled, and writes nothing more.
   * Without even the right to read it, what the task holds is withheld from them.
   */
  needs?: (options: never) => Need;
  /** It is slow on purpose, and bounds its own waits, so the limit on a run's time does not apply. */
  paced?: boolean;
  /** Its files are kept for as long as its parent's, and are deleted with them. */
  goesWithParent?: boolean;
  /** It carries on its parent's work, and the history tells them as one story. */
  continuesParent?: boolean;
  /** What it has done for good, if it was stopped before its end. */
  doneSoFar?: (counts: Partial<Counts>) => Text;
  /** Its result's name says what it holds, so the task's id is not added to it. */
  namesItsFile?: boolean;
}

const toAdminister = (): Need => ({ action: 'administer' });
const toImport = ({ dataset }: { dataset: string }): Need => ({ action: 'import', dataset });
const toExport = ({ dataset }: ExportOptions): Need => (dataset ? { action: 'read', dataset } : toAdminister());

export const KINDS = {
  split: {
    options: splitOptions,
    upload: {
      route: 'splits',
      summary: 'Split a workbook',
      files: {
        recipients: { most: 1, description: 'A list that gives each key an address, a password, a name or a group' },
      },
    },
  },
  import: {
    options: importOptions,
    upload: { route: 'imports', summary: 'Import a spreadsheet into a dataset' },
    needs: toImport,
    doneSoFar: ({ success_count: rows = 0, failure_count: failed = 0 }) => text('import_stopped', { rows, failed }),
  },
  undo: {
    options: undoOptions,
    needs: toImport,
    doneSoFar: ({ success_count: records = 0 }) => text('undo_stopped', { records }),
  },
  export: { options: exportOptions, needs: toExport, namesItsFile: true },
  sample: {
    options: sampleOptions,
    upload: { route: 'samples', summary: 'Propose a dataset from a sample', adminsOnly: true },
    needs: toAdminister,
  },
  send: { options: sendOptions, paced: true, continuesParent: true },
  return: { options: returnOptions, goesWithParent: true, continuesParent: true },
  merge: { options: mergeOptions, continuesParent: true, namesItsFile: true },
  combine: {
    options: combineOptions,
    namesItsFile: true,
    upload: {
      route: 'combines',
      summary: 'Combine many files into one table',
      files: { file: { most: MOST_COMBINED_FILES, description: 'The files, or a zip of them' } },
    },
  },
} satisfies Record<string, KindDefinition>;

export type Kind = keyof typeof KINDS;
export type OptionsOf<Name extends Kind> = z.infer<(typeof KINDS)[Name]['options']>;

export function needOf({ kind, options }: { kind: Kind; options: object }): Need | undefined {
  const definition: KindDefinition | undefined = KINDS[kind]; // a newer process may have stored another kind
  return definition?.needs?.(options as never);
}

export const definitionOf = (kind: Kind): KindDefinition | undefined => KINDS[kind];

export const isPaced = (kind: Kind): boolean => definitionOf(kind)?.paced ?? false;

export const KINDS_GOING_WITH_PARENT = Object.entries<KindDefinition>(KINDS).flatMap(([kind, { goesWithParent }]) =>
  goesWithParent ? kind : [],
);

export const CONTINUING_KINDS = Object.entries<KindDefinition>(KINDS).flatMap(([kind, { continuesParent }]) =>
  continuesParent ? kind : [],
);
