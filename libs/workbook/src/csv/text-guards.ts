const TEXT_FORMULA = /^="((?:[^"]|"")*)"$/;
const TICKED_DIGITS = /^`\d+$/;

const mayBeGuarded = (field: string): boolean => field.startsWith('=') || field.startsWith('`');
const isTicked = (field: string): boolean => field.lastIndexOf('`') === 0;

/**
 * A record's values. Exporters keep Excel from turning text into numbers by writing `="007"`, or a backtick in front of
 * an identifier or of every field, as payment services do. Neither is part of the value.
 */
export function valuesOfRecord(fields: string[]): string[] {
  if (!fields.some(mayBeGuarded)) return fields;
  const filled = fields.filter(Boolean);
  const allAreTicked = filled.length > 1 && filled.every(isTicked);
  return fields.map((field) => {
    if (allAreTicked || TICKED_DIGITS.test(field)) return field.slice(1);
    return TEXT_FORMULA.exec(field)?.[1].replaceAll('""', '"') ?? field;
  });
}
