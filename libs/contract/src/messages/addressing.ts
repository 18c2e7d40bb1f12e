import { type Catalog, counted, figure, listed, type Wording } from './wording.js';

type Names = { names: string[]; count: number };

/** A few names of `count`, of which `names` may hold only the first. */
function some({ names, count }: Names): Wording {
  const shown = listed(names.slice(0, 5));
  const more = count - Math.min(5, names.length);
  if (more <= 0) return shown;
  return { en: `${shown.en} and ${figure(more)} more`, zh: `${shown.zh}等 ${figure(count)} 项` };
}

type HeaderChange = { added: string[]; missing: string[]; sheets: string[]; moved: boolean };

function changes({ added, missing, sheets, moved }: HeaderChange): Wording {
  const found: [boolean, string, string][] = [
    [added.length > 0, `New columns: ${listed(added).en}.`, `新增的列：${listed(added).zh}。`],
    [missing.length > 0, `Missing columns: ${listed(missing).en}.`, `缺少的列：${listed(missing).zh}。`],
    [sheets.length > 0, `New sheets: ${listed(sheets).en}.`, `新增的工作表：${listed(sheets).zh}。`],
    [moved, 'Columns have moved, and the recipe names some by letter.', '列的位置有变动，而方案中有按列字母指定的列。'],
  ];
  const told = found.filter(([applies]) => applies);
  return { en: told.map(([, en]) => en).join(' '), zh: told.map(([, , zh]) => zh).join('') };
}

/** Whom a split's parts are for, their passwords, and a split by recipe. */
export const addressingMessages = {
  ask_contact_column: ({ column, ambiguous }: { column: string; ambiguous: boolean }) => ({
    en: `${ambiguous ? 'Several columns are' : 'No column is'} called “${column}”. Which one is meant?`,
    zh: `${ambiguous ? '有多列都叫' : '没有哪一列叫'}“${column}”。应使用哪一列？`,
  }),
  ask_unclear_recipients: (parts: Names) => ({
    en: `${counted(parts.count, 'part has', 'parts have')} no clear address or password: ${some(parts).en}. Correct the file, or the list of recipients, and upload it again.`,
    zh: `有 ${figure(parts.count)} 份的邮箱或密码不明确：${some(parts).zh}。请修改文件或收件人名单后重新上传。`,
  }),
  choice_allow_unclear: ({ unprotected }: { unprotected: boolean }) =>
    unprotected
      ? {
          en: 'Make them anyway: with no address, and open to anyone where the password is not clear',
          zh: '仍然生成：不填邮箱，密码不明确的不加密',
        }
      : { en: 'Make them anyway, with no address', zh: '仍然生成，不填邮箱' },
  parts_without_address: (parts: Names) => ({
    en: `No address, and so no mail, for ${some(parts).en}. You can enter one in the list of recipients.`,
    zh: `${some(parts).zh}没有邮箱，不会收到邮件。可在收件人列表中补填。`,
  }),
  parts_without_password: (parts: Names) => ({
    en: `These parts open without a password: ${some(parts).en}.`,
    zh: `以下各份没有密码：${some(parts).zh}。`,
  }),
  address_shared: (addresses: Names) => ({
    en: `More than one part is for ${some(addresses).en}.`,
    zh: `${some(addresses).zh}将收到不止一份文件。`,
  }),
  password_shared: (parts: Names) => ({
    en: `These parts have the same password as another: ${some(parts).en}.`,
    zh: `以下各份的密码与其他份相同：${some(parts).zh}。`,
  }),
  passwords_are_dates: ({ column }: { column: string }) => ({
    en: `“${column}” holds dates. Each password is the date as its cell is formatted, and a plain short date is year-month-day with hyphens.`,
    zh: `“${column}”是日期列。密码就是按单元格格式显示的日期，普通短日期为以连字符分隔的“年-月-日”。`,
  }),
  password_is_shown: ({ column }: { column: string }) => ({
    en: `“${column}” holds the passwords, so it cannot also be a key, an address, a name or part of a file’s name, which others can read. Use another column.`,
    zh: `“${column}”是密码列，不能同时用作拆分依据、邮箱、姓名或文件名，因为这些内容别人也能看到。请改用其他列。`,
  }),
  passwords_in_names: () => ({
    en: 'The parts’ keys or file names contain their passwords, and a mail would show them. Split by another column, and name the files after another.',
    zh: '各份的拆分值或文件名中含有其密码，邮件中会显示出来。请改用其他列来拆分和命名。',
  }),
  password_in_name: ({ number }: { number: number }) => ({
    en: `The key or file name of part ${figure(number)} contains its password, and a mail would show it. Give that part another password.`,
    zh: `第 ${figure(number)} 份的拆分值或文件名中含有其密码，邮件中会显示出来。请为这一份另设密码。`,
  }),
  password_above_data: ({ row }: { row: number }) => ({
    en: `Row ${row} seems to be somebody’s record, with a password, but is taken for the header or a title, which every part gets. Choose the row of the column titles as the header, and name the column of passwords by its title.`,
    zh: `第 ${row} 行像是一条带密码的记录，却被当作表头或标题，每一份都会带上它。请把列标题所在的行选为表头，并用列标题指定密码列。`,
  }),
  passwords_kept: ({ where }: { where: string }) => ({
    en: `“${where}” holds the passwords, and every part would get it. Leave it out.`,
    zh: `“${where}”中含有密码，而每一份都会带上它。请不要保留。`,
  }),
  recipients_need_files: () => ({
    en: 'Addresses and passwords need a file for each part, so they do not go with sheets of one workbook.',
    zh: '使用邮箱或密码时，每一份必须是单独的文件，不能输出为同一工作簿的多个工作表。',
  }),
  contacts_too_many: ({ column }: { column: string }) => ({
    en: `“${column}” has more values than there can be parts. Use a column that has one value in each part.`,
    zh: `“${column}”的不同值比份数上限还多。请使用在每一份中只有一个值的列。`,
  }),
  protecting_part: ({ number, count }: { number: number; count: number }) => ({
    en: `Protecting file ${figure(number)} of ${figure(count)} with its password`,
    zh: `正在加密第 ${figure(number)} 个文件，共 ${figure(count)} 个`,
  }),

  about_list: ({ file, words }: { file: string; words: Wording }) => ({
    en: `The list of recipients, “${file}”: ${words.en}`,
    zh: `收件人名单“${file}”：${words.zh}`,
  }),
  list_needs_keys: () => ({
    en: 'A list of recipients needs a split by a column, whose values it names.',
    zh: '使用收件人名单时必须按列拆分，名单按该列的值对应。',
  }),
  list_missing: () => ({
    en: 'This split needs a list of recipients. Upload one with the file.',
    zh: '此次拆分需要收件人名单，请随文件一起上传。',
  }),
  list_unclear: () => ({
    en: 'It is not clear how to read it. Save it as xlsx, with no password of its own.',
    zh: '无法确定如何读取。请另存为 xlsx，且不要单独设置密码。',
  }),
  list_too_long: ({ rows }: { rows: number }) => ({
    en: `It has more than ${figure(rows)} rows. Keep only the people of this file.`,
    zh: `名单超过 ${figure(rows)} 行，请只保留与本文件有关的人员。`,
  }),
  list_without_rows: () => ({
    en: 'It has a header, but no rows. Check that this is the right file and sheet.',
    zh: '只有表头，没有数据行。请确认文件和工作表是否正确。',
  }),
  list_says_nothing: () => ({
    en: 'No column of addresses, passwords or groups was found. Title them “Email”, “Password” or “Group”, or name the columns in the options.',
    zh: '没有找到邮箱、密码或分组列。请将列标题写为“邮箱”“密码”或“分组”，或在选项中指定。',
  }),
  list_lacks_keys: ({ columns }: { columns: string[] }) => ({
    en: `It needs a column for each of ${listed(columns).en}, under the same title.`,
    zh: `名单中需要有与${listed(columns).zh}标题相同的列。`,
  }),
  ask_list_key: ({ column }: { column: string }) => ({
    en: `Which column holds the values of “${column}”?`,
    zh: `哪一列对应“${column}”的值？`,
  }),
  ask_list_column: ({ passwords }: { passwords: boolean }) => ({
    en: `Which column holds the ${passwords ? 'passwords' : 'addresses'}?`,
    zh: `哪一列是${passwords ? '密码' : '邮箱'}？`,
  }),
  list_grouped: ({ column, keys, parts }: { column: string; keys: number; parts: number }) => ({
    en: `The column “${column}” of the list of recipients puts ${counted(keys, 'key')} into ${counted(parts, 'part')}.`,
    zh: `按收件人名单的“${column}”列，${figure(keys)} 个值合并为 ${figure(parts)} 份。`,
  }),

  ask_new_columns: (change: HeaderChange) => ({
    en: `This file is not like the one that the recipe was made for. ${changes(change).en} Check that nothing in it is secret.`,
    zh: `此文件与创建方案时的文件不同。${changes(change).zh}请确认其中没有不应外发的内容。`,
  }),
  choice_drop_new_columns: () => ({ en: 'Leave out what is new', zh: '去除新增的内容' }),
  choice_keep_new_columns: () => ({ en: 'Go on with the file as it is', zh: '按现在的文件继续' }),
  recipe_needs_server: () => ({
    en: 'Recipes are kept on a server. Name one with --url, or give a recipe that you have saved as a JSON file.',
    zh: '方案保存在服务器上。请用 --url 指定服务器，或提供另存为 JSON 文件的方案。',
  }),
} satisfies Catalog;
