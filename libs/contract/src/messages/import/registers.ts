import { type Catalog, counted, figure, listed, type Wording } from '../wording.js';

export interface Staying {
  records: number;
}

/** `untimed`: the export has lost its column “Updated at”. */
export interface Timing {
  untimed?: boolean;
}

const wayIn = ({ untimed }: Timing = {}): Wording =>
  untimed
    ? { en: 'choose to overwrite', zh: '请选择覆盖' }
    : { en: 'empty the row’s “Updated at”, or choose to overwrite', zh: '请清空本行的“更新时间”，或选择覆盖' };

/** Of keeping a dataset in step: records that a file lacks, edited exports, references and changes by hand. */
export const registerMessages = {
  import_seeking_missing: () => ({ en: 'Looking for records that the file lacks', zh: '正在查找文件中缺少的记录' }),
  import_deleting: ({ records }: Staying) => ({
    en: `Deleting ${counted(records, 'record')} that the file lacks`,
    zh: `正在删除文件中缺少的 ${figure(records)} 条记录`,
  }),
  missing_keys_unreadable: ({ rows }: { rows: number[] }) => ({
    en: `No record is deleted, since the key of some rows cannot be read, and any record may be theirs: see row ${rows.join(', ')}. Correct them, and import the whole file again.`,
    zh: `第 ${rows.join('、')} 行的主键无法读取，无法确定它们对应哪些记录，因此不删除任何记录。请更正后重新导入整个文件。`,
  }),
  missing_file_is_part: () => ({
    en: 'No record is deleted, since this file holds only failed rows or the records of a search. To delete, import the whole list.',
    zh: '本文件只包含失败的行或搜索到的记录，因此不删除任何记录。如需删除，请导入完整的名单。',
  }),
  missing_no_row_in: () => ({
    en: 'No record is deleted, since every row failed.',
    zh: '所有行均导入失败，因此不删除任何记录。',
  }),
  missing_kept_forbidden: ({ records }: Staying) => ({
    en: `Kept, though not in the file: ${counted(records, 'record')} that someone else created. Only they or an administrator may delete those.`,
    zh: `有 ${figure(records)} 条记录不在文件中，但由他人创建，予以保留。只有创建人或管理员可以删除。`,
  }),
  missing_kept_changed_since: ({ records }: Staying) => ({
    en: `Left alone, though not in the file: ${counted(records, 'record')} added or changed after the file was checked or exported.`,
    zh: `有 ${figure(records)} 条记录不在文件中，但在文件检查或导出之后被新增或改动，因此未作处理。`,
  }),
  missing_kept_referred_to: ({ records }: Staying) => ({
    en: `Kept, though not in the file: ${counted(records, 'record')} that other records refer to.`,
    zh: `有 ${figure(records)} 条记录不在文件中，但仍被其他记录引用，予以保留。`,
  }),
  missing_changed_since: ({ by }: { by: string }) => ({
    en: `It was added or changed after the file was checked or exported. It was last updated by ${by}.`,
    zh: `该记录在文件检查或导出之后被新增或修改。最后更新人：${by}。`,
  }),
  missing_gone: () => ({ en: 'Someone else has deleted it meanwhile.', zh: '该记录已被他人删除。' }),
  row_added_again: () => ({
    en: 'A record with this key has been added since the import deleted it, so the old one was not brought back.',
    zh: '导入删除该记录之后，又新增了主键相同的记录，因此未找回原记录。',
  }),

  row_changed_after_export: ({ by, at }: { by: string; at: string }) => ({
    en: `Held back: ${by} changed this record after it was exported (last updated ${at} UTC), and this row would undo that. Export it again, or choose to overwrite.`,
    zh: `未导入：导出之后 ${by} 修改过该记录（最后更新于 ${at} UTC），本行会覆盖其修改。请重新导出，或选择覆盖。`,
  }),
  row_deleted_after_export: ({ by, ...timing }: Timing & { by: string }) => ({
    en: `Held back: ${by} deleted this record after it was exported. To add it again, ${wayIn(timing).en}.`,
    zh: `未导入：导出之后 ${by} 删除了该记录。如需重新添加，${wayIn(timing).zh}。`,
  }),
  row_maybe_deleted_after_export: (timing: Timing) => ({
    en: `Held back: no record has this key, and records were deleted after the export. To add it, ${wayIn(timing).en}.`,
    zh: `未导入：没有该主键的记录，而导出之后有记录被删除。如需添加，${wayIn(timing).zh}。`,
  }),

  row_unknown_reference: ({ dataset, nearest }: { dataset: string; nearest: string[] }) => ({
    en: `No record of “${dataset}” has this value. ${nearest.length > 0 ? `The nearest: ${listed(nearest).en}.` : 'Correct it, or add that record first.'}`,
    zh: `“${dataset}”中没有此值对应的记录。${nearest.length > 0 ? `最接近的有：${listed(nearest).zh}。` : '请更正，或先添加该记录。'}`,
  }),
  row_refers_to_failed: ({ row }: { row: number }) => ({
    en: `This names the record of row ${row}, which does not get in. Correct that row, and send both again.`,
    zh: `此值指向第 ${row} 行的记录，而该行未能导入。请更正该行后一并重新提交。`,
  }),
  record_referred_to: (by: { dataset: string; field: string; records: number; keys: string[] }) => ({
    en: `${counted(by.records, 'record')} of “${by.dataset}” ${by.records === 1 ? 'refers' : 'refer'} to it in “${by.field}”${by.keys.length > 0 ? `${by.records > 1 ? ', such as' : ':'} ${listed(by.keys).en}` : ''}. Change or delete ${by.records === 1 ? 'that one' : 'those'} first.`,
    zh: `“${by.dataset}”中有 ${figure(by.records)} 条记录通过“${by.field}”引用了它${by.keys.length > 0 ? `，如${listed(by.keys).zh}` : ''}。请先修改或删除这些记录。`,
  }),

  record_refused: ({ titles }: { titles: string[] }) => ({
    en: `The record was not saved.${titles.length > 0 ? ` Correct ${listed(titles).en}.` : ''}`,
    zh: `记录未保存。${titles.length > 0 ? `请更正${listed(titles).zh}。` : ''}`,
  }),
  record_exists: () => ({ en: 'A record with this key exists already.', zh: '已有主键相同的记录。' }),
  record_key_is_fixed: () => ({
    en: 'A record’s key cannot change. Add a record with the right key, and delete this one.',
    zh: '记录的主键不能修改。请用正确的主键新增一条记录，再删除本条。',
  }),
  task_has_no_review: () => ({ en: 'This import has had no review.', zh: '该导入没有经过预览。' }),
  dismissal_not_duplicate: ({ row }: { row: number }) => ({
    en: `Row ${row} is not listed as a duplicate, so it cannot be dismissed.`,
    zh: `第 ${row} 行不在重复行之列，不能忽略。`,
  }),

  reason_required: () => ({ en: 'Left blank', zh: '未填写' }),
  reason_invalid_format: () => ({ en: 'Wrong format', zh: '格式不符' }),
  reason_invalid_checksum: () => ({ en: 'Wrong check character', zh: '校验位不符' }),
  reason_digits_lost: () => ({ en: 'Rounded by the spreadsheet', zh: '末几位已丢失' }),
  reason_not_allowed: () => ({ en: 'Not allowed', zh: '不在允许范围内' }),
  reason_too_long: () => ({ en: 'Too long', zh: '内容过长' }),
  reason_duplicate_in_file: () => ({ en: 'Repeated in the file', zh: '文件内重复' }),
  reason_already_exists: () => ({ en: 'Already stored', zh: '已存在' }),
  reason_changed_since: () => ({ en: 'Changed or deleted since', zh: '此后已被修改或删除' }),
  reason_unknown_reference: () => ({ en: 'Names no record', zh: '引用的记录不存在' }),
  reason_referred_to: () => ({ en: 'Other records refer to it', zh: '被其他记录引用' }),
  reason_forbidden: () => ({ en: 'Someone else’s record', zh: '他人创建的记录' }),
} satisfies Catalog;
