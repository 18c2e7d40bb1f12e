/** The topics are in files of their own, and run from here so that they share one system. */
import { describeBothWays } from '../support/system.js';
import { useOffice } from './importer.js';
import { editsByHand } from './registers/editing.js';
import { exportsThatComeBack } from './registers/exports.js';
import { missingRecords } from './registers/missing.js';
import { references } from './registers/references.js';
import { reviewsAndFailures } from './registers/reviews.js';

describeBothWays('A register', (way) => {
  const office = useOffice(way);

  missingRecords(office, way);
  reviewsAndFailures(office);
  editsByHand(office);
  exportsThatComeBack(office);
  references(office);
});
