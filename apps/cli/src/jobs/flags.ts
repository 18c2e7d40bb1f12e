/** Every option of a job is a flag, taken from the contract's schema: `header_row` is `--header-row`. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { type Language, LANGUAGES } from '#contract';
import { CommandError, EXIT } from '../exit.js';

export type Options = Record<string, unknown>;

export interface JobFlags {
  url?: string;
  json?: boolean;
  lang: Language;
}

const ALIASES: Record<string, string | undefined> = { column: '--by', dataset: '--into' };

const longFlag = (option: string): string => `--${option.replaceAll('_', '-')}`;
const flagOf = (option: string): string => ALIASES[option] ?? longFlag(option);

function wholeNumber(given: string): number {
  if (!/^[1-9]\d*$/.test(given)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(given);
}

function yesOrNo(given: string): boolean {
  if (!/^(yes|true|no|false)$/i.test(given)) throw new InvalidArgumentError('It must be yes or no.');
  return /^(yes|true)$/i.test(given);
}

function addPair(given: string, earlier: Options = {}): Options {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as field=title.');
  return { ...earlier, [name]: value || null };
}

/** A sheet's name may itself hold `=`. */
function addRole(given: string, earlier: Options = {}): Options {
  const [, sheet, role] = /^(.+)=(.+)$/s.exec(given) ?? [];
  if (!sheet) throw new InvalidArgumentError('Write it as sheet=role.');
  return { ...earlier, [sheet]: role };
}

function flagFor(option: string, schema: z.ZodType): Option {
  const { type, anyOf, enum: choices, description = '' } = z.toJSONSchema(schema);
  const names = [ALIASES[option], longFlag(option)].filter(Boolean).join(', ');
  const help = description.replaceAll('`', '');

  if (option === 'queue') return new Option('--no-queue', 'Be refused instead of waiting for your earlier tasks');
  if (option === 'password') return new Option(`${names} <text>`, help).env('SHEETMILL_PASSWORD');
  if (option === 'has_header')
    return new Option(`${names} <yes|no>`, 'no for a table whose first row is a record').argParser(yesOrNo);
  if (option === 'sheet_roles') {
    const about = 'A sheet’s role: drop, split, keep or recompute; repeat for more';
    return new Option(`${names} <sheet=role>`, about).argParser(addRole);
  }
  if (type === 'boolean') return new Option(names, help);
  if (choices) return new Option(`${names} <choice>`, help).choices(choices.map(String));
  if (type === 'integer') return new Option(`${names} <number>`, help).argParser(wholeNumber);
  if (type === 'object') {
    return new Option(`${names} <field=title>`, 'A field’s column; repeat for more').argParser(addPair);
  }
  const flag = new Option(`${names} <text>`, help);
  return anyOf ? flag.argParser((given, earlier: string[] = []) => [...earlier, given]) : flag;
}

const shapeOf = (schema: z.ZodObject): [string, z.ZodType][] => Object.entries<z.ZodType>(schema.shape);

export function addJobFlags(command: Command, schema: z.ZodObject): void {
  const language = Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en';
  command
    .addOption(new Option('--url <address>', 'The server. SHEETMILL_KEY holds the API key').env('SHEETMILL_URL'))
    .option('--json', 'Print each file’s outcome as one line of JSON')
    .addOption(
      new Option('--lang <choice>', 'The language of the job’s messages').choices(LANGUAGES).default(language),
    );

  // The help lists first the flag that nearly everyone needs.
  const isAliased = ([option]: [string, unknown]): number => Number(option in ALIASES);
  for (const [option, shape] of shapeOf(schema).sort((a, b) => isAliased(b) - isAliased(a))) {
    command.addOption(flagFor(option, shape).helpGroup('Options of the job:'));
  }
}

/** The options that the flags amount to, checked before any file is read or sent. */
export function optionsFrom(flags: object, schema: z.ZodObject): Options {
  const given = shapeOf(schema)
    .map(([option]) => [option, (flags as Options)[new Option(longFlag(option)).attributeName()]] as const)
    .filter(([, value]) => value !== undefined);
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const option = String(path[0]);
  const fault = given.some(([name]) => name === option) ? `is not valid (${message})` : 'is required';
  throw new CommandError(`The flag ${flagOf(option)} ${fault}.`, EXIT.usage);
}
