import type { Token, XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import { numbersIn, textsIn } from '../../privacy/literals.js';
import type { NameDefinition } from '../../source/defined-names.js';
import { present, withAttributes, withText } from '../../source/xml-edit.js';
import type { CommonContent } from '../common-content.js';
import type { ReferenceToken } from '../formula-scope.js';
import type { Part } from '../part.js';
import type { SourceBook } from '../source-book.js';

const cellsOf = (tokens: readonly Token[]): ReferenceToken | undefined =>
  tokens.length === 1 && tokens[0].kind === 'reference' ? tokens[0] : undefined;

/** A name goes where its cells go. What it is called is judged too, since that may be `Bonus_Flora`. */
export function itemOfName({ name, tokens, xml }: NameDefinition, common: CommonContent): CommonItem {
  const cells = cellsOf(tokens);
  const layout = common.sheets.find((owners) => owners.layout.sheet.name === cells?.qualifier?.sheet)?.layout;
  const { comment = '', description = '' } = xml.attributes as Partial<Record<string, string>>;
  return common.add({
    place: 'name',
    where: name,
    text: [...textsIn(tokens), comment, description].join('\n').trim(),
    settings: name.startsWith('_xlnm.') ? '' : [name, ...numbersIn(tokens)].join(' = '),
    audience: cells && layout && common.audienceOf(layout, [cells.reference]),
  });
}

function nameIn(part: Part, defined: NameDefinition): XmlElement[] {
  const { sheet: home, name, xml } = defined;
  if (!part.admits(part.source.nameItems.get(defined))) return [];
  const global = home === undefined ? part.formulas.definitionOf(defined) : undefined;
  if (global !== undefined) return [withText(xml, global)];

  // A workbook's name over a sheet that the part has many times becomes local to each copy.
  const owners =
    home === undefined
      ? part.sheets.filter(({ layout }) => part.copiesOf(layout.sheet.name).length > 1)
      : part.copiesOf(home);
  const locals = present(
    owners.map(({ formulas, index, layout }) => {
      const formula = part.source.names.find(name, layout.sheet.name) === defined && formulas.definitionOf(defined);
      return formula ? withText(withAttributes(xml, { localSheetId: index }), formula) : undefined;
    }),
  );
  const isMissed = locals.length === 0 && (home === undefined || owners.length > 0) && !name.startsWith('_xl');
  if (isMissed) part.source.omissions.note('names_left_out');
  return locals;
}

/** Gives the `definedName` elements of each part, without a look at the names that cover only other parts' rows. */
export function prepareNames({ names, nameItems, omissions }: SourceBook): (part: Part) => XmlElement[] {
  const general: number[] = [];
  const byPart: (number[] | undefined)[] = [];
  for (const [at, defined] of names.all.entries()) {
    const { name, sheet, tokens } = defined;
    const audience = nameItems.get(defined)?.audience ?? [];
    const isOnItsCells = sheet === undefined || cellsOf(tokens)?.qualifier?.sheet === sheet;
    if (audience.length === 0 || name.startsWith('_xl') || !isOnItsCells) general.push(at);
    else for (const part of audience) (byPart[part] ??= []).push(at);
  }
  return (part) => {
    const own = new Set([...general, ...(byPart[part.index] ?? [])].sort((one, other) => one - other));
    const isMissed = names.all.some((defined, at) => !own.has(at) && part.admits(nameItems.get(defined)));
    if (isMissed) omissions.note('names_left_out');
    return [...own].flatMap((at) => nameIn(part, names.all[at]));
  };
}
