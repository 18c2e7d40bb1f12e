import { type Area, encloses } from '#workbook';
import type { SourceCell } from '../../source/source-row.js';

/** Cells that only some parts get. */
export interface Strip {
  readonly area: Area;
  readonly parts: readonly number[];
  readonly label: SourceCell;
  readonly runs: 'across' | 'down';
  /** Nothing else stands in its rows, so they can go altogether. */
  readonly isAlone: boolean;
  /** Its label is beyond doubt, so a figure that is typed in it is its part's own. */
  readonly isSure: boolean;
}

/** The filled cells that one block of a sheet has in a row. */
export interface Stretch {
  readonly cells: readonly SourceCell[];
  /** It reaches to the next block, or to the sheet's edge. */
  readonly area: Area;
  readonly isAlone: boolean;
}

export const readsFrom = ({ formula }: SourceCell, area: Area): boolean =>
  !!formula?.tokens?.some((token) => token.kind === 'reference' && !token.qualifier && encloses(area, token.reference));
