import type { PreviewCell } from '#contract';
import type { Cell } from '../cells/cell.js';
import { child, childrenOf, type XmlElement } from '../xml/tree.js';
import type { Workbook } from './workbook.js';

type Look = Omit<PreviewCell, 'text'>;

const THEME_ORDER = ['lt1', 'dk1', 'lt2', 'dk2', 'accent1', 'accent2', 'accent3', 'accent4', 'accent5', 'accent6'];
const ALIGNMENTS: Partial<Record<string, Look['align']>> = {
  left: 'left',
  center: 'center',
  centerContinuous: 'center',
  right: 'right',
};

/** Gives how a cell looks, as far as a preview shows it. */
export async function looksOf(workbook: Workbook): Promise<(cell: Cell) => Look> {
  const { styles } = workbook;
  const themePath = workbook.related('theme');
  const scheme = child(themePath ? await workbook.package.xml(themePath) : undefined, 'themeElements', 'clrScheme');
  const fonts = childrenOf(child(styles.xml, 'fonts'));
  const fills = childrenOf(child(styles.xml, 'fills'));

  return (cell) => {
    const style = styles.cellStyle(cell.style ?? 0);
    const font = fonts.at(Number(style?.attributes.fontId));
    const pattern = child(fills.at(Number(style?.attributes.fillId)), 'patternFill');
    const bold = child(font, 'b');
    const fill = pattern?.attributes.patternType === 'solid' ? colourOf(child(pattern, 'fgColor'), scheme) : undefined;
    const color = colourOf(child(font, 'color'), scheme);
    const naturalAlign = cell.type === 'number' || cell.type === 'date' ? 'right' : undefined;
    return {
      bold: (bold && !['0', 'false'].includes(bold.attributes.val)) || undefined,
      align: ALIGNMENTS[child(style, 'alignment')?.attributes.horizontal ?? ''] ?? naturalAlign,
      // Plain black is left to the page, and so is white on a fill that is not known.
      color: !fill && (color === '#000000' || color === '#ffffff') ? undefined : color,
      fill,
    };
  };
}

function colourOf(colour: XmlElement | undefined, scheme: XmlElement | undefined): string | undefined {
  const { rgb, theme, tint }: Partial<Record<string, string>> = colour?.attributes ?? {};
  const themed = childrenOf(child(scheme, THEME_ORDER[Number(theme)] ?? '')).at(0)?.attributes;
  const hex = /[\da-f]{6}$/i.exec(rgb ?? themed?.lastClr ?? themed?.val ?? '')?.[0];
  if (!hex) return undefined;
  const shade = Math.max(-1, Math.min(1, Number(tint) || 0));
  const channels = Buffer.from(hex, 'hex').map((value) => value + shade * (shade > 0 ? 255 - value : value));
  return `#${Buffer.from(channels).toString('hex')}`;
}
