/** The topics are in files of their own, and run from here so that they share one system. */
import { describe } from 'vitest';
import { datasetTests } from './datasets.js';
import { everydayFileTests } from './everyday-files.js';
import { fixingTests } from './fixing.js';
import { useOffice } from './importer.js';
import { mendingTests } from './mending.js';
import { readingTests } from './readings.js';
import { registerTests } from './registers.js';
import { reviewTests } from './review.js';
import { rowTests } from './rows.js';
import { stoppingTests } from './stopping.js';
import { undoTests } from './undo.js';

export function importTests(way) {
  const office = useOffice(way);
  // It comes first, since it lists the datasets of a new installation.
  describe('datasets', () => datasetTests(office));
  describe('importing rows', () => rowTests(office));
  if (way === 'embedded') {
    describe('how an import reads a file', () => readingTests(office));
    describe('a file as people save it', () => everydayFileTests(office));
  }
  describe('a reviewed import', () => reviewTests(office));
  describe('fixing failures', () => fixingTests(office));
  describe('a failed row that gets in later', () => mendingTests(office));
  describe('undoing an import', () => undoTests(office));
  describe('a register', () => registerTests(office, way));
  describe('an import that stops halfway', () => stoppingTests(office));
}
