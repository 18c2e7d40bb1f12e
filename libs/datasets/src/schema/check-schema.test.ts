import { expect, it } from 'vitest';
import { checkSchema } from './check-schema.js';

const withField = (field, more = {}) => ({
  fields: [{ name: 'id' }, { name: 'a', ...field }],
  primaryKey: 'id',
  ...more,
});

it.each([
  ['uniqueKeys', withField({}, { uniqueKeys: [['id']] })],
  ['fields.1.decimalChar', withField({ type: 'number', decimalChar: ',' })],
  ['exclusiveMinimum', withField({ constraints: { exclusiveMinimum: 1 } })],
  ['geopoint', withField({ type: 'geopoint' })],
  ['%d/%m/%Y', withField({ type: 'date', format: '%d/%m/%Y' })],
  ['format', withField({ type: 'integer', format: 'email' })],
  ['minimum', withField({ constraints: { minimum: 1 } })],
  ['soon', withField({ type: 'date', constraints: { maximum: 'soon' } })],
  ['03/04/2021', withField({ type: 'date', constraints: { maximum: '03/04/2021' } })],
  ['back-references', withField({ constraints: { pattern: '(a)\\1' } })],
  ['Look-around', withField({ constraints: { pattern: '(?=a)a' } })],
  ['contradict', withField({ type: 'integer', constraints: { minimum: 10, maximum: 9 } })],
  ['primaryKey', withField({}, { primaryKey: undefined })],
  ['missing', withField({}, { primaryKey: ['missing'] })],
  ['I D', withField({ aliases: ['I D'] })],
  ['created_at', withField({ name: 'created_at' })],
  ['__proto__', withField({ name: '__proto__' })],
  ['63 bytes', withField({ name: '长'.repeat(22) })],
  ['not valid', null],
  ['“Size” is one of a list, but has no allowed value', withField({ title: 'Size', constraints: { enum: [] } })],
  ['The title of the list is blank', withField({}, { title: ' \u3000' })],
  ['The title of the field “a” is blank', withField({ translations: { zh: { title: ' ' } } })],
  ['The title of the field “#2” is blank', withField({ name: '', title: '' })],
  ['The description of the field “a” is too long', withField({ description: 'x'.repeat(2001) })],
  ['The property “required” of the field “a” is missing or not valid', withField({ constraints: { required: 'yes' } })],
  ['The set of fields of the list is blank', { fields: [], primaryKey: 'a' }],
])('refuses a schema and names %s', (name, schema) => {
  expect(() => checkSchema('set', schema)).toThrow(name);
});

it.each(['', 'Upper', 'a b', 'a"b', 'x'.repeat(56)])('refuses the dataset name “%s”', (name) => {
  expect(() => checkSchema(name, withField({}))).toThrow('lower-case');
});

it('makes the fields of a key required', () => {
  const { key } = checkSchema('set', withField({ type: 'date' }, { primaryKey: ['a', 'id'] }));
  expect(key.map(({ name, constraints }) => [name, constraints.required])).toEqual([
    ['a', true],
    ['id', true],
  ]);
});
