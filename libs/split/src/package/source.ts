import type { XmlElement } from '#workbook';
import type { CommonItem } from '../privacy/common-item.js';
import type { CellValues } from './cells/cell-values.js';
import type { Reading } from './cells/source-rows.js';
import type { CommonContent } from './common-content.js';
import type { SheetLayout } from './layout.js';
import type { Omissions } from './omissions.js';
import type { OutputSheet, PartSheet } from './part.js';
import type { NameDefinition, NameIndex } from './workbook/defined-names.js';

/** The workbook that is being split, as a feature sees it while it prepares. */
export interface Source extends Reading {
  parts: readonly (readonly OutputSheet[])[];
  names: NameIndex;
  nameItems: ReadonlyMap<NameDefinition, CommonItem>;
  omissions: Omissions;
  /** A feature asks for the cells that it needs. They are there by the time parts are packed. */
  values: CellValues;
  common: CommonContent;
}

/** What one feature of a sheet becomes in one part. */
export type Rewrite = (sheet: PartSheet) => XmlElement | XmlElement[] | undefined;

/** Does all the work on one of a sheet's elements that does not depend on the part, and gives the rest as a rewrite. */
export type Feature = (found: XmlElement, layout: SheetLayout, source: Source) => Rewrite | Promise<Rewrite>;
