import type { Text } from '#contract';

export type RowCode =
  | 'required'
  | 'invalid_format'
  | 'invalid_checksum'
  | 'digits_lost'
  | 'not_allowed'
  | 'too_long'
  | 'duplicate_in_file'
  | 'already_exists'
  | 'changed_since'
  | 'unknown_reference'
  | 'referred_to'
  | 'forbidden';

/** Why a value cannot be stored. It is returned, never thrown, since a file may hold a million of them. */
export class Fault {
  constructor(
    readonly code: RowCode,
    readonly text: Text,
  ) {}
}

export const invalid = (text: Text): Fault => new Fault('invalid_format', text);

/**
 * A value in the one spelling that Postgres reads and that equal values share:
 * `1234.5`, `true`, `2021-03-04`, `2021-03-04T10:30:00`.
 */
export type Value = string;
