/** Nobody's privacy depends on a word being known, so the tests for leaks run once more with none. */
import { expect, it, vi } from 'vitest';
import { totalLabelOf } from '#table';
import './leaks.test.js';
import './secrets.test.js';

vi.mock('../../libs/table/src/lexicon.js', () => ({ LEXICON: {} }));

it('knows no word', () => expect(totalLabelOf('Total')).toBeUndefined());
