import { type JobContext, type MessageCode, text } from '#contract';
import { canCarry, type Links } from '../source/links.js';

export type Omission =
  | Exclude<Extract<MessageCode, `${string}_left_out`>, 'unknown_content_left_out' | 'doubtful_left_out'>
  | 'filters_cleared';

/** Kinds of file that are rewritten for each part, that spreadsheets rebuild, or that only serve another kind. */
const UNREMARKABLE = `
  officeDocument extended-properties extendedProperties custom-properties worksheet chartsheet sharedStrings calcChain
  drawing vmlDrawing table comments threadedComment person ctrlProp cellImage sheetMetadata richValueRel rdRichValue
  rdRichValueStructure rdRichValueTypes rdRichValueWebImage rdArray richStyles rdSupportingPropertyBag
  rdSupportingPropertyBagStructure volatileDependencies usernames wsSortMap dialogsheet xlMacrosheet xlIntlMacrosheet`;

/** The kinds of file behind each warning. */
const LEFT_OUT: [Omission, string][] = [
  ['pivot_tables_left_out', 'pivotTable pivotCacheDefinition'],
  ['slicers_left_out', 'slicer slicerCache timeline timelineCache'],
  ['external_links_left_out', 'externalLink'],
  ['connections_left_out', 'connections queryTable powerPivotData xmlMaps tableSingleCells'],
  ['custom_data_left_out', 'customXml customProperty customDataProps webextensiontaskpanes'],
  ['thumbnail_left_out', 'thumbnail'],
  ['saved_views_left_out', 'namedSheetView'],
  ['revisions_left_out', 'revisionHeaders'],
  ['signatures_left_out', 'origin'],
  ['objects_left_out', 'oleObject package control'],
];

const unremarkable = new Set(UNREMARKABLE.trim().split(/\s+/));
const omissionByKind = new Map(LEFT_OUT.flatMap(([code, kinds]) => kinds.split(' ').map((kind) => [kind, code])));

/** Tells the user what the parts lack, once for each kind. */
export class Omissions {
  private readonly told = new Set<Omission>();
  private readonly unknownKinds = new Set<string>();

  /** `toldApart` are the files of the pivot tables on recomputed sheets, which are rebuilt or else named one by one. */
  constructor(
    readonly warn: JobContext['warn'],
    private readonly toldApart: ReadonlySet<string | undefined>,
  ) {}

  /** Gives undefined, so that a rewrite can return it in place of what it leaves out. */
  note(code: Omission): undefined {
    if (!this.told.has(code)) this.warn(text(code));
    this.told.add(code);
  }

  noteUnknown(kind: string): undefined {
    this.unknownKinds.add(kind);
  }

  /** Notes whatever a file links to that does not travel. */
  noteLinks(links: Links): void {
    for (const link of links.values()) {
      if (link.path === undefined || canCarry(link) || unremarkable.has(link.kind) || this.toldApart.has(link.path))
        continue;
      const code = omissionByKind.get(link.kind);
      if (code) this.note(code);
      else this.noteUnknown(link.kind);
    }
  }

  /** Called once the whole source has been read. */
  tellUnknown(): void {
    if (this.unknownKinds.size > 0) this.warn(text('unknown_content_left_out', { kinds: [...this.unknownKinds] }));
  }
}
