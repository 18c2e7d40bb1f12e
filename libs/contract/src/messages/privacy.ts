import type { Place } from '../common-content.js';
import { type Catalog, figure, listed, type Wording } from './wording.js';

export const PLACE_NAMES: Record<Place, Wording> = {
  cell: { en: 'cell', zh: '单元格' },
  formula: { en: 'text in a formula', zh: '公式中的文本' },
  comment: { en: 'comment', zh: '批注' },
  text_box: { en: 'text box', zh: '文本框' },
  picture: { en: 'picture', zh: '图片' },
  alt_text: { en: 'alt text', zh: '替换文字' },
  chart_text: { en: 'text in a chart', zh: '图表文字' },
  pivot_text: { en: 'text in a pivot table', zh: '数据透视表文字' },
  page_header: { en: 'page header or footer', zh: '页眉页脚' },
  prompt: { en: 'validation message', zh: '数据验证提示' },
  list: { en: 'drop-down list', zh: '下拉列表' },
  rule: { en: 'rule', zh: '规则' },
  link: { en: 'link', zh: '超链接' },
  name: { en: 'name', zh: '名称' },
  sheet_name: { en: 'sheet name', zh: '工作表名称' },
  property: { en: 'document property', zh: '文档属性' },
  number_format: { en: 'number format', zh: '数字格式' },
  style: { en: 'style', zh: '样式' },
};

export interface Items {
  /** The first ones. A place is given as `code`, which expiry does not blank. */
  items: { code: Place; where: string; quote: string }[];
  count: number;
}

function itemized({ items, count }: Items): Wording {
  const each = (language: keyof Wording): string[] =>
    items.map(({ code, where, quote }) =>
      [PLACE_NAMES[code][language], where, quote && `“${quote}”`].filter(Boolean).join(' '),
    );
  const more = count - items.length;
  return {
    en: each('en').join('; ') + (more > 0 ? `; and ${figure(more)} more` : ''),
    zh: each('zh').join('；') + (more > 0 ? `等 ${figure(count)} 项` : ''),
  };
}

/** What a split keeps from its recipients. */
export const privacyMessages = {
  doubtful_left_out: (items: Items) => ({
    en: `These were left out of the parts where they may show other groups’ values or figures: ${itemized(items).en}.`,
    zh: `以下内容可能透露其他分组的值或数字，因此未保留在相关文件中：${itemized(items).zh}。`,
  }),
  doubtful_kept: (items: Items) => ({
    en: `These were kept as you asked, and may show other groups’ values or figures: ${itemized(items).en}.`,
    zh: `以下内容已按要求保留，可能透露其他分组的值或数字：${itemized(items).zh}。`,
  }),
  macros_kept: () => ({
    en: 'Every part has the workbook’s macros. Their code is not checked for other groups’ data.',
    zh: '每个拆分结果都带有工作簿的宏，未检查其代码中是否含有其他分组的数据。',
  }),
  hidden_columns_dropped: ({ columns }: { columns: string[] }) => ({
    en: `Hidden columns were left out, because a recipient could unhide them: ${listed(columns).en}.`,
    zh: `收件人可以取消隐藏，因此以下隐藏列未保留：${listed(columns).zh}。`,
  }),
  hidden_columns_kept: ({ columns }: { columns: string[] }) => ({
    en: `The parts have hidden columns, which a recipient can unhide: ${listed(columns).en}.`,
    zh: `拆分结果中保留了隐藏列，收件人可以取消隐藏：${listed(columns).zh}。`,
  }),
  ask_hidden_columns: ({ columns, cell }: { columns: string[]; cell: string }) => ({
    en: `The formula in ${cell} waits for input, and reads the hidden ${listed(columns).en}. Without hidden columns it stops working; with them, recipients can unhide them. Should the parts have them?`,
    zh: `${cell} 中的公式在等待填写，并引用了隐藏列${listed(columns).zh}。不保留隐藏列，该公式将不再计算；保留则收件人可以取消隐藏。要保留隐藏列吗？`,
  }),
  choice_drop_hidden: () => ({ en: 'Leave them out', zh: '不保留' }),
  choice_keep_hidden: () => ({ en: 'Keep them, hidden', zh: '保留并继续隐藏' }),
  drop_column_missing: ({ column, sheet }: { column: string; sheet: string }) => ({
    en: `“${sheet}” has no column called “${column}” to leave out. Give its title as the header has it, or its letter.`,
    zh: `“${sheet}”中没有名为“${column}”的列，无法将其去除。请填写表头中的列名或列标。`,
  }),
  drop_every_column: () => ({
    en: 'Every column of the table would be left out. Keep at least one.',
    zh: '表格的所有列都会被去除。请至少保留一列。',
  }),
} satisfies Catalog;
