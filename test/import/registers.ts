import { editsByHand } from './registers/editing.js';
import { exportsThatComeBack } from './registers/exports.js';
import { missingRecords } from './registers/missing.js';
import { references } from './registers/references.js';
import { reviewsAndFailures } from './registers/reviews.js';

export function registerTests(office, way) {
  missingRecords(office, way);
  reviewsAndFailures(office);
  editsByHand(office);
  exportsThatComeBack(office);
  references(office);
}
