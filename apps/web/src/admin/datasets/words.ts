import { counted, figure } from '#contract';
import { words } from '../../i18n/words.js';

export const t = words({
  lead: { en: 'What people import into, and who may.', zh: '管理可导入的名单及其访问权限。' },
  define: { en: 'Define a list', zh: '新建名单' },
  fields: { en: 'Fields', zh: '字段' },
  fieldCount: (count: number) => ({ en: counted(count, 'field'), zh: `${figure(count)} 个字段` }),
  editFields: { en: 'Edit the fields', zh: '编辑字段' },
  limitAccess: { en: 'Change access', zh: '设置权限' },
  access: { en: 'Access', zh: '访问权限' },
  accessTo: (title: string) => ({ en: `Access to ${title}`, zh: `${title}的访问权限` }),
  accessNote: {
    en: 'Administrators may always do both. To import, a person must also be allowed to read.',
    zh: '管理员始终拥有全部权限。导入者必须同时拥有查看权限。',
  },
  losingNote: {
    en: 'Whoever loses access also loses their earlier exports and reviews, and their active tasks on this list are cancelled.',
    zh: '失去权限的人将无法再查看此前的导出和核对内容，其在此名单上未结束的任务会被取消。',
  },
  cannotRead: (names: string) => ({
    en: `${names} may not read this list, and so cannot import into it either.`,
    zh: `${names} 无权查看此名单，因此也无法导入。`,
  }),
  choosePeople: { en: 'Choose accounts', zh: '请选择账号' },
  read: { en: 'Who may read', zh: '谁可以查看' },
  import: { en: 'Who may import', zh: '谁可以导入' },
  everyone: { en: 'Everyone', zh: '所有人' },
  everyReader: { en: 'Everyone who may read', zh: '所有可查看的人' },
  chosen: { en: 'Only these people', zh: '仅指定的人' },
  adminsOnly: { en: 'Only administrators', zh: '仅管理员' },
  people: (action: string) => ({ en: `${action}: accounts`, zh: `${action}：账号` }),

  staleTitle: { en: 'Not saved: this was changed while you were editing', zh: '未保存：您编辑期间，内容已被修改' },
  staleAdvice: {
    en: 'The form now holds these changes together with yours. Check it, and save again.',
    zh: '表单已合并上述修改和您的修改。请核对后再次保存。',
  },
  changedTo: (what: string, before: string, after: string) => ({
    en: `${what}: ${before} → ${after}`,
    zh: `${what}：${before} → ${after}`,
  }),
  field: { en: 'Field', zh: '字段' },
  fieldAdded: (field: string) => ({ en: `Added: ${field}`, zh: `新增：${field}` }),
  fieldRemoved: (field: string) => ({ en: `Removed: ${field}`, zh: `移除：${field}` }),
  fieldRulesChanged: (field: string) => ({
    en: `${field} has other rules or aliases, which this form keeps but does not show`,
    zh: `${field}的规则或别名已修改（本表单不显示，但会保留）`,
  }),
  otherChange: {
    en: 'The order of the fields, or a setting that this form keeps but does not show',
    zh: '字段顺序，或本表单不显示但会保留的设置',
  },

  sampleLead: {
    en: 'Start from a spreadsheet like those that people will import. Its rows only suggest the fields, and are not imported.',
    zh: '先上传一份样表，格式与今后要导入的表格一致。样表仅用于推断字段，其中的数据不会导入。',
  },
  reviewLead: {
    en: 'These fields are proposed from your sample. Check the types and the key.',
    zh: '以下字段根据样表推断，请核对类型和主键。',
  },
  extendLead: {
    en: 'A change that would lose stored data is refused, so nothing here can harm the records.',
    zh: '会导致已有数据丢失的修改将被拒绝，请放心编辑。',
  },
  anotherSample: { en: 'Use another sample', zh: '换一份样表' },
  title: { en: 'Title', zh: '名称' },
  titleHint: { en: 'What people see.', zh: '显示给用户的名称。' },
  titleInLanguage: {
    en: 'What people see in English, as are the headers below. Switch the language to change the Chinese ones.',
    zh: '中文界面显示的名称，下方的表头也是如此。切换语言后可修改英文名称。',
  },
  badName: {
    en: 'The code takes up to 55 small letters a to z, digits, _ and -, and begins with a letter or digit.',
    zh: '代码最多 55 个字符，只能包含小写英文字母、数字、_ 和 -，并以字母或数字开头。',
  },
  needsHeader: (number: number) => ({
    en: `Field ${number} has no header. Type one, or remove the field.`,
    zh: `第 ${number} 个字段没有表头。请填写，或移除该字段。`,
  }),
  name: { en: 'Code', zh: '代码' },
  nameHint: {
    en: 'For scripts and SQL: small letters a to z, digits, _ and -. It cannot change later.',
    zh: '供脚本和 SQL 使用：小写英文字母、数字、_ 和 -，创建后不能修改。',
  },
  keyNote: {
    en: 'The key tells one record from another: a row with a known key updates that record, or is refused.',
    zh: '主键用于区分记录：主键已存在的行会更新该记录，或被拒绝。',
  },
  needsKey: {
    en: 'Tick “Key” for the field that tells one record from another.',
    zh: '请为能区分记录的字段勾选“主键”。',
  },
  keyRepeats: {
    en: 'In your sample this field has blank or repeated values, which a key cannot have.',
    zh: '样表中该字段有空值或重复值，不适合单独作为主键。',
  },
  header: { en: 'Header in the sheet', zh: '表头' },
  column: { en: 'Column in the database', zh: '数据库列名' },
  type: { en: 'Type', zh: '类型' },
  required: { en: 'Required', zh: '必填' },
  key: { en: 'Key', zh: '主键' },
  choices: { en: 'Type each allowed value, then Enter', zh: '输入允许的值，按回车添加' },
  refersTo: { en: 'Refers to', zh: '引用' },
  refersToNothing: { en: 'Nothing: any value is taken', zh: '不引用：可填写任意值' },
  setReference: (field: string) => ({ en: `Let ${field} refer to a list`, zh: `设置${field}引用的名单` }),
  partIn: (part: string) => ({ en: `Its ${part} is in`, zh: `其“${part}”对应` }),
  chooseField: { en: 'Choose a field', zh: '请选择字段' },
  needsParts: (field: string) => ({
    en: `“${field}” refers to a key of several fields. Choose a different field for each of them.`,
    zh: `“${field}”引用的主键由多个字段组成，请为每一项选择不同的字段。`,
  }),
  thisDataset: { en: 'This list', zh: '本名单' },
  newField: { en: 'New field', zh: '新字段' },
  addField: { en: 'Add a field', zh: '添加字段' },
  remove: (field: string) => ({ en: `Remove ${field}`, zh: `移除${field}` }),
  create: { en: 'Create the list', zh: '创建名单' },
  saved: (title: string) => ({ en: `${title} is saved`, zh: `已保存“${title}”` }),
});

export const typeNames = words({
  string: { en: 'Text', zh: '文本' },
  choice: { en: 'One of several choices', zh: '单选' },
  integer: { en: 'Whole number', zh: '整数' },
  number: { en: 'Number', zh: '数字' },
  boolean: { en: 'Yes or no', zh: '是/否' },
  date: { en: 'Date', zh: '日期' },
  datetime: { en: 'Date and time', zh: '日期和时间' },
  email: { en: 'E-mail address', zh: '电子邮箱' },
  'cn-mobile': { en: 'Mainland mobile number', zh: '手机号码' },
  gb11643: { en: 'Resident ID number', zh: '身份证号码' },
  gb32100: { en: 'Social credit code', zh: '统一社会信用代码' },
});
