import { expect, it } from 'vitest';
import { blankDraft, draftsOf, schemaOf } from './drafts.js';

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

it('sets and removes references, and keeps those that the form does not show', () => {
  const pair = { fields: ['year', 'sku'], reference: { resource: 'plans', fields: ['year', 'sku'] } };
  const schema = {
    ...stored,
    foreignKeys: [{ fields: 'size', reference: { resource: 'sizes', fields: 'code' } }, pair],
  };
  expect(schemaOf(schema, draftsOf(schema))).toEqual(schema);

  const [sku, year, phone, size] = draftsOf(schema);
  expect(
    schemaOf(schema, [sku, year, { ...phone, reference: '/a/b' }, { ...size, reference: '' }]).foreignKeys,
  ).toEqual([{ fields: ['phone'], reference: { resource: '', fields: ['a/b'] } }, pair]);
});
