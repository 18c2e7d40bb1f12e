import {
  conditionalFormats,
  layout,
  links,
  names,
  printing,
  protection,
  rowMerges,
  sparklines,
  validations,
} from './cells.js';
import { comments, controls, headerPicture } from './comments.js';
import { charts, excelCellPictures, pictures, textBoxes, wpsCellPictures } from './drawings.js';

export * from './cells.js';
export * from './comments.js';
export * from './draft.js';
export * from './drawings.js';
export * from './hiding-places.js';
export * from './pivots.js';
export * from './summaries.js';

/** The features that can be combined with each other and with every hiding place. */
export const FEATURES = {
  layout,
  printing,
  protection,
  rowMerges,
  names,
  conditionalFormats,
  validations,
  sparklines,
  links,
  comments,
  controls,
  headerPicture,
  pictures,
  textBoxes,
  charts,
  wpsCellPictures,
  excelCellPictures,
};
