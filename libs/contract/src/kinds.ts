import type { z } from 'zod';
import { exportOptions, importOptions, sampleOptions, undoOptions } from './options/import.js';
import { splitOptions } from './options/split.js';

export interface KindDefinition {
  options: z.ZodObject;
  /** For a kind that starts from a file: the API then takes it at `POST /api/v1/<route>`. */
  upload?: { route: string; summary: string; adminsOnly?: boolean };
}

export const KINDS = {
  split: { options: splitOptions, upload: { route: 'splits', summary: 'Split a workbook' } },
  import: { options: importOptions, upload: { route: 'imports', summary: 'Import a spreadsheet into a dataset' } },
  undo: { options: undoOptions },
  export: { options: exportOptions },
  sample: {
    options: sampleOptions,
    upload: { route: 'samples', summary: 'Propose a dataset from a sample', adminsOnly: true },
  },
} satisfies Record<string, KindDefinition>;

export type Kind = keyof typeof KINDS;
export type OptionsOf<Name extends Kind> = z.infer<(typeof KINDS)[Name]['options']>;
