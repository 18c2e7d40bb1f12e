import { expect, it } from 'vitest';
import { blankDraft, draftsOf, referenceTo, retitle, schemaOf } from './drafts.js';

const stored = {
  missingValues: ['n/a'],
  primaryKey: ['year', 'sku'],
  fields: [
    { name: 'sku', title: 'SKU', aliases: ['Item'], constraints: { required: true, pattern: '\\d+' } },
    { name: 'year', title: 'Year', type: 'integer', constraints: { required: true, enum: [2025, 2026] } },
    { name: 'phone', title: 'Phone', format: 'cn-mobile', constraints: { required: false, unique: true } },
    { name: 'size', title: 'Size', constraints: { required: false, enum: ['S', 'L'] } },
  ],
};

it('gives an untouched schema back as it was, with all that the form does not show', () => {
  expect(schemaOf(stored, draftsOf(stored))).toEqual(stored);
});

it('drops what belonged to a field’s old type, and names a new field by its header', () => {
  const [sku, year, phone, size] = draftsOf(stored);
  const drafts = [
    { ...sku, type: 'integer' },
    year,
    { ...phone, type: 'string' },
    { ...size, type: 'string' },
    { ...blankDraft(), title: ' 邮箱 ', type: 'email' },
  ];
  expect(schemaOf(stored, drafts).fields).toEqual([
    { name: 'sku', title: 'SKU', type: 'integer', aliases: ['Item'], constraints: { required: true } },
    stored.fields[1],
    { name: 'phone', title: 'Phone', type: 'string', constraints: { required: false, unique: true } },
    { name: 'size', title: 'Size', type: 'string', constraints: { required: false } },
    { name: '邮箱', title: '邮箱', format: 'email', constraints: { required: false } },
  ]);
});

it('sets and removes references, also of several fields', () => {
  const pair = { fields: ['year', 'sku'], reference: { resource: 'plans', fields: ['year', 'sku'] } };
  const schema = {
    ...stored,
    foreignKeys: [{ fields: 'size', reference: { resource: 'sizes', fields: 'code' } }, pair],
  };
  expect(schemaOf(schema, draftsOf(schema))).toEqual(schema);

  const [sku, year, phone, size] = draftsOf(schema);
  expect(
    schemaOf(schema, [sku, year, { ...phone, reference: referenceTo('', ['a/b']) }, { ...size, reference: '' }])
      .foreignKeys,
  ).toEqual([pair, { fields: ['phone'], reference: { resource: '', fields: ['a/b'] } }]);

  expect(year.referring).toEqual(['sku', 'year']);
  expect(schemaOf(schema, [sku, { ...year, referring: ['phone', 'year'] }, phone]).foreignKeys).toEqual([
    { fields: ['phone', 'year'], reference: { resource: 'plans', fields: ['sku', 'year'] } },
  ]);
});

it('renames a field in the language that shows it', () => {
  const schema = {
    primaryKey: 'a',
    fields: [{ name: 'a', title: '甲', translations: { en: { title: 'A', description: 'One' } } }],
  };
  const renamed = (language) => {
    const drafts = draftsOf(schema);
    retitle(drafts[0], language, ' New ');
    return schemaOf(schema, drafts).fields[0];
  };
  expect(renamed('en')).toMatchObject({ title: '甲', translations: { en: { title: 'New', description: 'One' } } });
  expect(renamed('zh')).toMatchObject({ title: 'New', translations: { en: { title: 'A' } } });
});
