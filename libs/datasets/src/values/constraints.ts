import { RE2JS } from 're2js';
import { text } from '#contract';
import type { Field } from '../schema/definition.js';
import { Fault, invalid, type Value } from './fault.js';
import { compareNumbers } from './numbers.js';
import { fold, lengthOf } from './text.js';

/** Gives the value to store, or why there is none. */
export type Check = (value: Value) => Value | Fault;

const CHOICES_SHOWN = 12;

/** Throws for a pattern that cannot run in linear time. */
export const compilePattern = (pattern: string): RE2JS => RE2JS.compile(RE2JS.translateRegExp(pattern));

const rule =
  (holds: (value: Value) => boolean, fault: Fault): Check =>
  (value) =>
    holds(value) ? value : fault;

export function choicesFault(choices: string[]): Fault {
  const shown = { choices: choices.slice(0, CHOICES_SHOWN), more: choices.length > CHOICES_SHOWN };
  return new Fault('not_allowed', text('cell_not_a_choice', shown));
}

/** A choice typed in another letter case or width is stored as the schema spells it. */
function oneOf(choices: Value[]): Check {
  const exact = new Set(choices);
  const folded = new Map<string, Value | undefined>();
  for (const choice of exact) folded.set(fold(choice), folded.has(fold(choice)) ? undefined : choice);
  const fault = choicesFault(choices);
  return (value) => (exact.has(value) ? value : (folded.get(fold(value)) ?? fault));
}

/** A field's constraints on a single value. `valueOf` reads the bounds and choices that the schema gives. */
export function checkOf({ type, constraints }: Field, valueOf: (literal: string | number | boolean) => Value): Check {
  const { enum: choices, pattern, minLength, maxLength, minimum, maximum } = constraints;
  const inOrder = (low: Value, high: Value): boolean =>
    type === 'integer' || type === 'number' ? compareNumbers(low, high) <= 0 : low <= high;
  const checks: Check[] = [];

  if (choices) checks.push(oneOf(choices.map(valueOf)));
  if (maxLength !== undefined) {
    const fault = new Fault('too_long', text('cell_too_long', { most: maxLength }));
    checks.push(rule((value) => value.length <= maxLength || lengthOf(value) <= maxLength, fault));
  }
  if (minLength !== undefined) {
    checks.push(rule((value) => lengthOf(value) >= minLength, invalid(text('cell_too_short', { least: minLength }))));
  }
  if (pattern !== undefined) {
    const compiled = compilePattern(pattern);
    checks.push(rule((value) => compiled.testExact(value), invalid(text('cell_wrong_pattern', { pattern }))));
  }
  if (minimum !== undefined) {
    const least = valueOf(minimum);
    checks.push(rule((value) => inOrder(least, value), new Fault('not_allowed', text('cell_below', { least }))));
  }
  if (maximum !== undefined) {
    const most = valueOf(maximum);
    checks.push(rule((value) => inOrder(value, most), new Fault('not_allowed', text('cell_above', { most }))));
  }

  return (value) => {
    let checked: Value | Fault = value;
    for (const check of checks) if (typeof checked === 'string') checked = check(checked);
    return checked;
  };
}
