import type { OutputSheet } from '../plan/plan-workbook.js';
import type { CommonItem } from '../privacy/common-item.js';
import type { NameDefinition, NameIndex } from '../source/defined-names.js';
import type { SheetLayout } from '../source/layout.js';
import type { WorkbookReading } from '../source/scan-rows.js';
import type { CellValues } from './cells/cell-values.js';
import type { CommonContent } from './common-content.js';
import type { Omissions } from './omissions.js';

/** The workbook that is being split, as a feature sees it while it prepares. */
export interface SourceBook extends WorkbookReading {
  parts: readonly (readonly OutputSheet[])[];
  /** The sheet that was chosen to be split. */
  chosen: SheetLayout;
  names: NameIndex;
  nameItems: ReadonlyMap<NameDefinition, CommonItem>;
  omissions: Omissions;
  /** A feature asks for the cells that it needs. They are there by the time parts are packed. */
  values: CellValues;
  common: CommonContent;
}
