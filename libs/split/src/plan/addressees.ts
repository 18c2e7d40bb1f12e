/** Whom each part is for, and its password. Nothing is guessed: what is not clear is asked about. */
import {
  type Addressee,
  addressIn,
  ask,
  type JobContext,
  JobError,
  type RecipientFault,
  sharedAddresses,
  type SplitOptions,
  text,
  type UnclearPart,
} from '#contract';
import { columnsMeant, CONTACT_ROLES, type ContactRole, onlyOne } from '../survey/contacts.js';
import { isDitto } from '../survey/ditto.js';
import type { KeyColumn } from '../survey/key-column.js';
import { PasswordSearch, showsPassword } from '../survey/password-search.js';
import { columnChoices, textIn } from '../survey/recipient-list.js';
import type { Survey } from '../survey/survey.js';
import { distinctValues, type Grouping } from './groups.js';
import { type ListedParts, valuesIn } from './listed-parts.js';
import type { PlannedPart } from './part-names.js';

const PARTS_LISTED = 500;
const LONGEST_FIELD = 500;
const LONGEST_PASSWORD = 255;
/** A shorter password may be in a name by chance. */
const SHORTEST_IN_NAME = 4;
/** No cell holds such a password by chance. */
const UNMISTAKABLE = /^(?=.*\p{L})(?=.*\d).{6}/u;
/** What a lookup that found nothing shows, and what people write for none. Anybody could guess it. */
const NO_PASSWORD = /^(?:#[A-Z][A-Z/0]+[!?]?|0|[-–—/?]+|n\/a|[无無])$/i;

export interface Addressing {
  recipient?: Addressee;
  /** It must reach nothing but the part's encryption. */
  password?: string;
}

/** By part, the different values that it has in a column. */
type Values = string[][];

interface Sources {
  grouping: Grouping;
  surveys: readonly Survey[];
  listed?: ListedParts;
}

type Reading = { value: string; fault?: undefined } | { value?: undefined; fault: RecipientFault; shown?: string[] };

function inTable({ grouping, surveys }: Sources, columnOf: (survey: Survey) => KeyColumn | undefined): Values {
  return distinctValues(grouping, surveys, columnOf).map((values, part) => {
    const { key, rows } = grouping.groups[part];
    // Rows without a key may be anybody's, so one row's address does not speak for the others.
    const speaksForAll = key.some(Boolean) || [...values.values()].reduce((sum, count) => sum + count, 0) === rows;
    return speaksForAll ? [...values.keys()] : [];
  });
}

/** Undefined where nothing gives this role. Asks for a column that is named, and is nowhere. */
function valuesOf(role: ContactRole, sources: Sources, options: SplitOptions): Values | undefined {
  const { listed, surveys } = sources;
  const inList = listed?.list[role];
  if (inList) return listed.rows.map((rows) => valuesIn(rows, inList));
  if (surveys[0].contacts[role]) return inTable(sources, ({ contacts }) => contacts[role]);
  const column = options[`${role}_column`];
  if (column === undefined) return undefined;
  const found = columnsMeant(surveys[0], column);
  if (found.length === 1) return undefined; // a name that has too many values
  const others = listed?.list.columns.filter(({ title, value }) => title === value) ?? [];
  const prompt = text('ask_contact_column', { column, ambiguous: found.length > 1 });
  const choices = columnChoices(found.length > 1 ? found : [...others, ...surveys[0].columns]);
  return ask({ option: `${role}_column`, prompt, choices });
}

/** The parts with a key or a row of the list that has no address. It may be someone else's than the address beside it. */
function partlyAddressed(sources: Sources): Set<number> {
  const { list, rows = [], joined } = sources.listed ?? {};
  const column = list?.email;
  if (column) return new Set(rows.flatMap((own, part) => (own.some((row) => !textIn(row, column)) ? part : [])));
  if (!joined) return new Set();
  const byKey = inTable({ ...sources, grouping: joined.grouping }, ({ contacts }) => contacts.email);
  return new Set(joined.placeOf.filter((_, at) => byKey[at].length === 0));
}

function addressOf(values: readonly string[]): Reading {
  const shown = values.slice(0, 5).map((value) => value.slice(0, 100));
  if (values.length === 0) return { fault: 'no_address' };
  const addresses = values.map(addressIn);
  const wrong = values.filter((_, at) => !addresses[at]);
  if (wrong.some((value) => !/@.*@/s.test(value))) return { fault: 'invalid_address', shown };
  const [value] = addresses;
  const isOne = value && addresses.every((other) => other?.toLowerCase() === value.toLowerCase());
  return isOne ? { value } : { fault: 'several_addresses', shown };
}

/** Exports pad texts with NULs, which nobody sees or can type. */
const unpadded = (values: readonly string[]): string[] =>
  [...new Set(values.map((value) => value.replaceAll('\0', '').trim()))].filter(Boolean);

function passwordOf(values: readonly string[]): Reading {
  const usable = values.filter(
    (value) => !NO_PASSWORD.test(value) && !isDitto(value) && value.length <= LONGEST_PASSWORD,
  );
  if (usable.length === 1) return { value: usable[0] };
  return { fault: usable.length === 0 ? 'no_password' : 'several_passwords' };
}

function listFault({ list, rows }: ListedParts, part: number): Reading | undefined {
  if (rows[part].length === 0) return { fault: 'unlisted' };
  const shown = list.group ? valuesIn(rows[part], list.group) : [];
  return shown.length > 1 ? { fault: 'several_groups', shown: shown.slice(0, 5) } : undefined;
}

const gives = (values: readonly string[], password: string | undefined): boolean =>
  password !== undefined && values.some((value) => value.includes(password));

/** By title, the columns that have at most one value in every part, and that give no password away. */
function fieldsOf(sources: Sources, passwords: readonly (string | undefined)[]): Map<string, Values> {
  const { surveys, listed } = sources;
  const titled = (title: string) => (survey: Survey) => survey.contacts.fields.find(({ name }) => name === title);
  const all = [
    ...surveys[0].contacts.fields.map(({ name }) => [name, inTable(sources, titled(name))] as const),
    ...(listed?.list.fields.map(
      (column) => [column.title, listed.rows.map((rows) => valuesIn(rows, column))] as const,
    ) ?? []),
  ];
  const anybodys = new PasswordSearch();
  for (const password of passwords) if (password && UNMISTAKABLE.test(password)) anybodys.add(password);
  const tellsPasswords = (values: Values): boolean =>
    values.some(([value = ''], part) => showsPassword(value, passwords[part]) || anybodys.isIn(value)) ||
    2 * values.filter((own, part) => gives(own, passwords[part])).length > values.length;
  return new Map(all.filter(([, values]) => values.every(({ length }) => length <= 1) && !tellsPasswords(values)));
}

/** A key or a file's name stands in the mail, so it must not hold the password, as an id holds its last six digits. */
export function checkPasswordsUnnamed(parts: readonly PlannedPart[], addressing: readonly Addressing[]): void {
  const telling = parts.filter(({ key, name, folders }, part) => {
    const password = addressing.at(part)?.password ?? '';
    return password.length >= SHORTEST_IN_NAME && gives([...key, name, ...folders], password);
  });
  if (2 * telling.length > parts.length) throw new JobError('invalid_option', text('passwords_in_names'));
  const one = parts.findIndex(({ key, name, folders }, part) => {
    const password = addressing.at(part)?.password ?? '';
    if (password.length < SHORTEST_IN_NAME) return password !== '' && key.includes(password);
    return [...key, name, ...folders].some((shown) => showsPassword(shown, password));
  });
  if (one >= 0) throw new JobError('invalid_option', text('password_in_name', { number: one + 1 }));
}

export function addressingOf(sources: Sources, options: SplitOptions, { warn }: JobContext): Addressing[] {
  const {
    grouping: { groups },
    surveys,
    listed,
  } = sources;
  const [emails, secrets, names] = CONTACT_ROLES.map((role) => valuesOf(role, sources, options)?.map(unpadded));
  if (!emails && !secrets && !names && !listed) return [];
  if (options.output === 'sheets' && (emails || secrets))
    throw new JobError('invalid_option', text('recipients_need_files'));

  const partly = partlyAddressed(sources);
  const addresses = emails?.map((values, part) => addressOf(partly.has(part) ? [] : values));
  const readPasswords = secrets?.map(passwordOf);
  const passwords = groups.map((_, part) => readPasswords?.[part].value);
  const faults = groups.map(({ key }, part): UnclearPart[] => {
    const ofList = listed && listFault(listed, part);
    return (ofList ? [ofList] : [addresses?.[part], readPasswords?.[part]]).flatMap((reading) =>
      reading?.fault ? { key, fault: reading.fault, values: reading.shown ?? [] } : [],
    );
  });
  const some = (isMeant: (part: number) => boolean): { names: string[]; count: number } => {
    const meant = groups.filter((_, part) => isMeant(part));
    return { names: meant.slice(0, 5).map(({ key }) => key.join(' - ')), count: meant.length };
  };
  const unclear = some((part) => faults[part].length > 0);
  const unprotected = some((part) => !!secrets && passwords[part] === undefined);
  if (unclear.count > 0 && !options.unclear_recipients) {
    ask({
      option: 'unclear_recipients',
      prompt: text('ask_unclear_recipients', unclear),
      choices: [{ value: 'allow', label: text('choice_allow_unclear', { unprotected: unprotected.count > 0 }) }],
      unclear: faults.flat().slice(0, PARTS_LISTED),
    });
  }
  // A key stands in the file's name, and in the mail.
  if (secrets && groups.every(({ key }, part) => key.includes(passwords[part] ?? '\0')))
    throw new JobError('invalid_option', text('password_is_shown', { column: options.password_column ?? '' }));

  const emailOf = (part: number): string | undefined => (faults[part].length > 0 ? undefined : addresses?.[part].value);
  const shared = [...sharedAddresses(groups.map((_, part) => emailOf(part))).keys()];
  const uses = new Map<string | undefined, number>();
  for (const password of passwords) uses.set(password, (uses.get(password) ?? 0) + 1);
  const alike = some((part) => passwords[part] !== undefined && uses.get(passwords[part]) !== 1);
  const own = listed?.list.password ? undefined : surveys[0].contacts.password;
  if (emails && unclear.count > 0) warn(text('parts_without_address', unclear));
  if (unprotected.count > 0) warn(text('parts_without_password', unprotected));
  if (shared.length > 0) warn(text('address_shared', { names: shared.slice(0, 5), count: shared.length }));
  if (alike.count > 0) warn(text('password_shared', alike));
  if (own && surveys[0].facts.get(own.source.column)?.kind === 'date')
    warn(text('passwords_are_dates', { column: own.name }));

  const fields = emails ? [...fieldsOf(sources, passwords)] : [];
  const short = (value: string): string => value.slice(0, LONGEST_FIELD);
  return groups.map((_, part) => {
    const name = onlyOne(names?.[part] ?? []);
    const values = fields.map(([title, byPart]) => [title, short(byPart[part].at(0) ?? '')] as const);
    const recipient = {
      name: name === undefined || showsPassword(name, passwords[part]) ? undefined : short(name),
      email: emailOf(part),
      fields: { ...Object.fromEntries(values), sheet: surveys[0].sheet.name },
    };
    return { recipient, password: passwords[part] };
  });
}
