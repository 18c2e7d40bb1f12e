import { describe } from 'vitest';
import { lacks } from '../support/programs.js';
import { guessingTests, linkTests } from './links.js';
import { listTests } from './lists.js';
import { mailFaultTests } from './mail-faults.js';
import { mailTests } from './mail.js';
import { openOffice } from './office.js';
import { passwordTests } from './passwords.js';
import { recipeTests } from './recipes.js';
import { restoreTests } from './restore.js';

describe.skipIf(lacks('openssl'))('getting parts to their people', () => {
  openOffice();
  describe('by link', linkTests);
  describe('by mail', mailTests);
  describe('by mail, when something goes wrong', mailFaultTests);
  describe('once the column of passwords is named', passwordTests);
  describe('with a list of recipients', listTests);
  describe('by recipe', recipeTests);
  describe('after a restore', restoreTests);
  describe('against guesses', guessingTests);
});
