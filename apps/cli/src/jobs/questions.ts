import confirm from '@inquirer/confirm';
import input from '@inquirer/input';
import password from '@inquirer/password';
import select from '@inquirer/select';
import { type Action, SHEET_ROLES } from '#contract';
import { printable, remark } from '../terminal/output.js';
import type { Options } from './flags.js';

const LISTED_AT_MOST = 12;
const ON_STDERR = { output: process.stderr };

/** Puts a task's question to the person at the terminal. Gives null if they decline, or press Ctrl-C. */
export async function askPerson(action: Action, { show_mapping }: Options): Promise<Options | null> {
  const evidence = evidenceFor(action);
  for (const line of evidence.slice(0, LISTED_AT_MOST)) remark(`  ${line}`);
  if (evidence.length > LISTED_AT_MOST) remark('  …');
  try {
    if (action.option === 'mapping') {
      return {
        mapping: await mappingFor(action, show_mapping === true),
        ...(show_mapping === true && { show_mapping: null }),
      };
    }
    if (action.option === 'recipients') {
      remark(`${printable(action.prompt)} Name it with --recipients.`);
      return null;
    }
    if (action.option === 'sheet_roles') return { sheet_roles: await rolesFor(action) };
    const answer = await answerTo(action);
    return !answer && ['confirm', 'unclear_recipients'].includes(action.option) ? null : { [action.option]: answer };
  } catch (error) {
    if ((error as Error).name === 'ExitPromptError') return null;
    throw error;
  }
}

function evidenceFor({ plan, similar, areas, items, unclear, review }: Action): string[] {
  const changes = (review?.changes ?? []).filter(({ change }) => change === 'update');
  const leftOut = (items ?? []).filter(({ verdict }) => verdict === 'left_out');
  return [
    ...leftOut.map(({ where, text }) => `Left out, ${where}: ${text}`),
    ...(plan?.parts ?? []).map(({ file, rows, email = '' }) => `${file} (${rows}) ${email}`.trim()),
    ...(unclear ?? []).map(
      ({ key, fault, values }) => `${key.join(' - ')}: ${fault.replace('_', ' ')} ${values.join(', ')}`,
    ),
    ...(similar ?? []).map((spellings) => spellings.map(({ key, rows }) => `“${key}” (${rows})`).join(', ')),
    ...(areas ?? []).map(({ sheet, range, sample }) => `${sheet}!${range}: ${sample.join(', ')}`),
    ...changes.flatMap(({ key, name, fields }) =>
      fields.map(
        (field) =>
          `${key.join(', ')}${name ? ` (${name})` : ''}: ${field.title} ${field.old ?? ''} → ${field.new ?? ''}`,
      ),
    ),
  ];
}

function choose<Value>(message: string, choices: { value: Value; label: string }[], first?: Value): Promise<Value> {
  const named = choices.map(({ value, label }) => ({ value, name: printable(label) }));
  return select({ message: printable(message), choices: named, default: first, pageSize: LISTED_AT_MOST }, ON_STDERR);
}

async function answerTo(action: Action): Promise<unknown> {
  const { option, choices } = action;
  const message = printable(action.prompt);
  if (option === 'confirm') return confirm({ message }, ON_STDERR);
  if (option === 'unclear_recipients')
    return (
      (await confirm({ message: `${message}\n${choices[0].label}?`, default: false }, ON_STDERR)) && choices[0].value
    );
  if (option === 'password') return password({ message, mask: true }, ON_STDERR);
  if (choices.length > 0) return choose(message, choices);
  const typed = await input({ message, required: true }, ON_STDERR);
  return /_row$|^max_/.test(option) ? Number(typed) : typed;
}

async function mappingFor({ prompt, fields = [], columns = [] }: Action, asksAll: boolean): Promise<Options> {
  remark(prompt);
  const choices = columns.map(({ value, letter, title }) => ({ value, label: `${letter}: ${title}` }));
  const mapping: Options = {};
  for (const { name, title, required, column } of fields) {
    const offered = required ? choices : [{ value: null, label: '(none)' }, ...choices];
    mapping[name] = column && !asksAll ? column : await choose<string | null>(title, offered, column);
  }
  return mapping;
}

const ROLE_EFFECTS = {
  drop: 'leave it out',
  split: 'each part gets its own rows of it',
  keep: 'every part gets all of it',
  recompute: 'it covers each part’s own rows',
};

async function rolesFor({ prompt, roles = [] }: Action): Promise<Options> {
  remark(prompt);
  const choices = SHEET_ROLES.map((value) => ({ value, label: `${value}: ${ROLE_EFFECTS[value]}` }));
  const chosen = new Map<string, string>();
  for (const { sheet, role, reason, rows } of roles) {
    for (const cells of rows) remark(`  ${cells.join(' | ')}`);
    chosen.set(sheet, await choose(`${sheet}: ${reason}`, choices, role));
  }
  return Object.fromEntries(chosen);
}
