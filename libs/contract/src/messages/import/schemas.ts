import { type Catalog, figure, listed, type Wording } from '../wording.js';

export interface Named {
  field: string;
}

/** A property of a field or, without one, of the dataset. */
export type InSchema = Partial<Named> & { property: string };

/** Refusals are not stored, so these may be chosen by a string. */
const SCHEMA_WORDS: Partial<Record<string, Wording>> = {
  title: { en: 'title', zh: '名称' },
  description: { en: 'description', zh: '说明' },
  fields: { en: 'set of fields', zh: '字段列表' },
  enum: { en: 'list of allowed values', zh: '可选值列表' },
  string: { en: 'text', zh: '文本' },
  integer: { en: 'whole number', zh: '整数' },
  number: { en: 'number', zh: '数字' },
  boolean: { en: 'yes or no', zh: '是/否' },
  date: { en: 'date', zh: '日期' },
  datetime: { en: 'date and time', zh: '日期和时间' },
};
const inWords = (code: string): Wording => SCHEMA_WORDS[code] ?? { en: `property “${code}”`, zh: `属性“${code}”` };

const placeOf = ({ field, property }: InSchema): Wording => ({
  en: `The ${inWords(property).en} of ${field === undefined ? 'the list' : `the field “${field}”`}`,
  zh: `${field === undefined ? '名单' : `字段“${field}”`}的${inWords(property).zh}`,
});

/** Why a dataset's schema, or a change to it, is refused. */
export const schemaMessages = {
  schema_bad_name: () => ({
    en: 'A list’s name has up to 55 lower-case letters, digits, “_” and “-”, and begins with a letter or digit.',
    zh: '名单的名称最多 55 个字符，只能包含小写字母、数字、“_”和“-”，并以字母或数字开头。',
  }),
  schema_unsupported: ({ what }: { what: string[] }) => ({
    en: `Sheetmill does not support ${listed(what).en}. Take it out of the schema.`,
    zh: `Sheetmill 不支持${listed(what).zh}，请从定义中删除。`,
  }),
  schema_unsupported_value: ({ what, value, allowed }: { what: string; value: string; allowed: string[] }) => ({
    en: `Sheetmill does not support ${value} as ${what}. Use one of: ${allowed.join(', ')}.`,
    zh: `${what} 不支持 ${value}。可用的值：${allowed.join('、')}。`,
  }),
  schema_blank: (place: InSchema) => ({
    en: `${placeOf(place).en} is blank. Fill it in.`,
    zh: `${placeOf(place).zh}不能为空，请填写。`,
  }),
  schema_no_choices: ({ field }: Named) => ({
    en: `The field “${field}” is one of a list, but has no allowed value. Add one, or choose another type.`,
    zh: `字段“${field}”是单选，但没有可选值。请添加可选值，或改用其他类型。`,
  }),
  schema_too_long: (place: InSchema & { most: number }) => ({
    en: `${placeOf(place).en} is too long. Keep it to ${figure(place.most)} characters.`,
    zh: `${placeOf(place).zh}过长，最多 ${figure(place.most)} 个字符。`,
  }),
  schema_too_many: (place: InSchema & { most: number }) => ({
    en: `${placeOf(place).en} is too long. Keep it to ${figure(place.most)} entries.`,
    zh: `${placeOf(place).zh}过长，最多 ${figure(place.most)} 项。`,
  }),
  schema_wrong_kind: (place: InSchema) => ({
    en: `${placeOf(place).en} is missing or not valid. Write it as Table Schema has it.`,
    zh: `${placeOf(place).zh}缺失或无效，请按 Table Schema 的格式填写。`,
  }),
  schema_needs_key: () => ({
    en: 'The schema needs a primaryKey: one to eight fields that tell one record from another.',
    zh: '定义中需要 primaryKey（主键）：用于区分记录的 1 至 8 个字段。',
  }),
  schema_bad_key: ({ field }: Named) => ({
    en: `The primaryKey must name each of its fields once, and “${field}” is unknown or repeated.`,
    zh: `primaryKey（主键）中的“${field}”不存在或重复。`,
  }),
  schema_bad_field_name: ({ field }: Named) => ({
    en: `“${field}” cannot name a field. A name has up to 63 bytes, does not begin with “_”, and is not a column that every table has, such as created_at.`,
    zh: `“${field}”不能用作字段名。字段名最多 63 字节，不能以“_”开头，也不能与 created_at 等系统列同名。`,
  }),
  schema_shared_header: ({ header }: { header: string }) => ({
    en: `Two fields go by “${header}”. Give each its own name, title and aliases.`,
    zh: `有两个字段都叫“${header}”。各字段的名称、标题和别名不能相同。`,
  }),
  schema_misplaced: ({ field, property, type }: Named & { property: string; type: string }) => ({
    en: `The field “${field}” has ${property}, which is not supported for the type ${type}.`,
    zh: `字段“${field}”的类型是 ${type}，不支持 ${property}。`,
  }),
  schema_bad_literal: ({ field, value }: Named & { value: string }) => ({
    en: `The constraints of “${field}” give “${value}”, which is not a value of that field’s type and format.`,
    zh: `字段“${field}”的约束中，“${value}”不符合该字段的类型或格式。`,
  }),
  schema_bad_pattern: ({ field, reason }: Named & { reason: string }) => ({
    en: `The pattern of “${field}” cannot be used (${reason}). Look-around and back-references are not supported.`,
    zh: `字段“${field}”的 pattern 无法使用（${reason}）。不支持环视和反向引用。`,
  }),
  schema_contradiction: ({ field }: Named) => ({
    en: `The rules of “${field}” contradict each other. Check its minimum and maximum, lengths, or true and false values.`,
    zh: `字段“${field}”的规则相互矛盾。请检查最小值与最大值、长度，或表示是与否的取值。`,
  }),
  schema_key_changed: () => ({
    en: 'The key cannot change while the list holds records. Define a new list instead.',
    zh: '名单中已有记录，不能更改主键。请新建一个名单。',
  }),
  schema_drops_field: ({ field }: Named) => ({
    en: `Leaving out the field “${field}” would lose its stored values. Keep it.`,
    zh: `删除字段“${field}”会丢失已有数据，请保留该字段。`,
  }),
  schema_changes_type: ({ field, type }: Named & { type: string }) => ({
    en: `The field “${field}” holds values of the type “${inWords(type).en}”, which another type could lose. Add a new field instead.`,
    zh: `字段“${field}”已有“${inWords(type).zh}”类型的数据，更改类型可能丢失数据。请新增一个字段。`,
  }),
  schema_has_blanks: ({ field }: Named) => ({
    en: `The field “${field}” cannot be required while records have no value for it. Fill it in first.`,
    zh: `已有记录的字段“${field}”为空，不能设为必填。请先补全数据。`,
  }),
  schema_has_repeats: ({ field }: Named) => ({
    en: `The field “${field}” cannot be unique while records share a value. Correct them first.`,
    zh: `已有记录的字段“${field}”存在重复，不能设为唯一。请先更正数据。`,
  }),
  schema_excludes_values: ({ field }: Named) => ({
    en: `Some stored values of “${field}” break its new rules. Correct them first, or loosen the rules.`,
    zh: `字段“${field}”的部分已有数据不符合新规则。请先更正数据，或放宽规则。`,
  }),
  schema_bad_reference: ({ field }: Named) => ({
    en: `A foreign key must name each of its fields once, and “${field}” is unknown or repeated.`,
    zh: `foreignKeys（引用）中的“${field}”不存在或重复。`,
  }),
  schema_reference_not_key: ({ field, dataset }: Named & { dataset: string }) => ({
    en: `“${field}” must refer to the whole key of “${dataset}”, or to one of its unique fields.`,
    zh: `“${field}”只能引用“${dataset}”的完整主键，或其中不能重复的字段。`,
  }),
  schema_reference_type: ({ field, dataset, type }: Named & { dataset: string; type: string }) => ({
    en: `“${field}” refers to a field of “${dataset}” that has the type “${inWords(type).en}”. Give it that type too.`,
    zh: `“${field}”引用的“${dataset}”字段类型为“${inWords(type).zh}”，请将其设为相同类型。`,
  }),
  schema_unknown_references: ({ field, dataset, values }: Named & { dataset: string; values: string[] }) => ({
    en: `Some stored values of “${field}” name no record of “${dataset}”, such as ${listed(values).en}. Correct them first, or add those records.`,
    zh: `字段“${field}”的部分已有数据在“${dataset}”中不存在，如${listed(values).zh}。请先更正，或补充相应记录。`,
  }),
  schema_is_referred_to: ({ field, dataset }: Named & { dataset: string }) => ({
    en: `The list “${dataset}” refers to “${field}”, which must keep its type and stay unique. Remove that reference first.`,
    zh: `名单“${dataset}”引用了“${field}”，该字段必须保持原类型且不能重复。请先移除该引用。`,
  }),
} satisfies Catalog;
