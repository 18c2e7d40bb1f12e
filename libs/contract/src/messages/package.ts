import { type Catalog, listed } from './wording.js';

/** What a split leaves out of its parts. Each kind has one code, so each is reported once. */
export const packageMessages = {
  pivot_tables_left_out: () => ({
    en: 'Pivot tables were left out with their cells, because they hold every group’s rows. To have one rebuilt for each part, have its sheet recomputed.',
    zh: '数据透视表保存着所有分组的数据，因此连同其单元格均未保留。如需按每份的行重建，请将其所在工作表设为“按每份重新计算”。',
  }),
  slicers_left_out: () => ({
    en: 'Slicers and timelines were left out, because they can list every group’s values. Use the filter buttons instead.',
    zh: '切片器和日程表可能列出所有分组的值，因此未保留。请改用筛选按钮。',
  }),
  external_links_left_out: () => ({
    en: 'Links to other workbooks were left out, because they store a copy of those workbooks’ cells.',
    zh: '指向其他工作簿的链接保存着那些工作簿的单元格副本，因此未保留。',
  }),
  connections_left_out: () => ({
    en: 'Queries, data connections and the data model were left out, because a refresh would bring back every group’s rows.',
    zh: '查询、数据连接和数据模型未保留，否则刷新后会重新载入所有分组的数据。',
  }),
  custom_data_left_out: () => ({
    en: 'Custom properties and data stored by add-ins were left out, because they can hold anything. Sensitivity labels were kept.',
    zh: '自定义属性和加载项保存的数据可能包含任何内容，因此未保留。敏感度标签已保留。',
  }),
  thumbnail_left_out: () => ({
    en: 'The file’s thumbnail was left out, because it is a picture of the whole table.',
    zh: '文件的缩略图是整张表的图片，因此未保留。',
  }),
  saved_views_left_out: () => ({
    en: 'Custom views and scenarios were left out, because they can hold other groups’ values.',
    zh: '自定义视图和方案可能包含其他分组的值，因此未保留。',
  }),
  revisions_left_out: () => ({
    en: 'Tracked changes were left out, because they hold earlier values of every group’s rows.',
    zh: '修订记录保存着所有分组数据的旧值，因此未保留。',
  }),
  signatures_left_out: () => ({
    en: 'The digital signature was left out, because it is valid only for the original file. Sign the parts again if you need to.',
    zh: '数字签名只对原文件有效，因此未保留。如有需要，请为拆分后的文件重新签名。',
  }),
  filters_cleared: () => ({
    en: 'In some parts a filter was cleared and its rows are shown, because it would hide them all or it holds other groups’ values or figures.',
    zh: '部分文件中的筛选条件已清除，被隐藏的行已显示，因为该条件会隐藏全部行，或含有其他分组的值或统计数字。',
  }),
  sort_lists_left_out: () => ({
    en: 'A saved sort order was left out, because its custom list can name other groups’ values. The rows keep their order.',
    zh: '已保存的排序条件中的自定义序列可能包含其他分组的值，因此未保留。各行的顺序不变。',
  }),
  objects_left_out: () => ({
    en: 'Objects such as embedded files, ActiveX controls, SmartArt, waterfall charts and grouped pictures were left out, because it cannot be told whose data they show.',
    zh: '嵌入的文件、ActiveX 控件、SmartArt、瀑布图、组合的图片等对象无法判断属于哪个分组，因此未保留。',
  }),
  text_boxes_left_out: () => ({
    en: 'Text boxes were left out of the parts where they would name another group’s values or the whole table’s total.',
    zh: '文本框如果写有其他分组的值或整张表的合计，则未保留在该文件中。',
  }),
  data_types_left_out: () => ({
    en: 'Linked data types, such as stocks and geography, were left out. Convert those cells to text before splitting.',
    zh: '股票、地理等链接数据类型未保留。请先将这些单元格转换为文本，再进行拆分。',
  }),
  charts_left_out: () => ({
    en: 'Charts, series, sparklines and linked shapes were left out of the parts that lack the cells they show.',
    zh: '如果拆分后的文件不含图表、数据系列、迷你图或链接形状所显示的单元格，这些内容就不会保留在该文件中。',
  }),
  rules_left_out: () => ({
    en: 'Conditional formats and validation rules were left out of the parts that lack the cells they read, or where they name another group.',
    zh: '条件格式和数据验证规则如果引用了该文件中没有的单元格，或写有其他分组的名称，则未保留在该文件中。',
  }),
  lists_left_out: () => ({
    en: 'Drop-down lists were left out of the parts where they would name values found only in other parts’ rows.',
    zh: '下拉列表如果含有只出现在其他文件数据行中的值，则未保留在该文件中。',
  }),
  list_sheets_added: ({ sheets }: { sheets: string[] }) => ({
    en: `So that drop-down lists still work, parts have a hidden sheet with only the lists’ entries from ${listed(sheets).en}.`,
    zh: `为使下拉列表仍然可用，拆分后的文件带有隐藏工作表，其中只含${listed(sheets).zh}里的列表项。`,
  }),
  names_left_out: () => ({
    en: 'Defined names were left out of the parts that lack the cells they refer to, or where they name another group’s values.',
    zh: '定义的名称如果引用了该文件中没有的单元格，或写有其他分组的值，则未保留在该文件中。',
  }),
  links_left_out: () => ({
    en: 'Links to places in the workbook were left out of the parts that lack those places. Their text remains.',
    zh: '指向工作簿内部位置的超链接，如果该位置不在拆分后的文件中，则未保留。链接的文字仍然保留。',
  }),
  unknown_content_left_out: ({ kinds }: { kinds: string[] }) => ({
    en: `Content of an unknown kind was left out, because it might hold other groups’ data: ${listed(kinds).en}.`,
    zh: `以下未知类型的内容可能包含其他分组的数据，因此未保留：${listed(kinds).zh}。`,
  }),
} satisfies Catalog;
