import { text } from '#contract';
import { child, childrenOf, element, encodeCellText, localName, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import { canCarry, type Link, linkOfKind, type Links, readLinks } from '../../source/links.js';
import { listOf, present, withAttributes, withChildren } from '../../source/xml-edit.js';
import { preparePersons } from '../comments/threads.js';
import { prepareCellImages } from '../drawings/cell-images.js';
import type { PackageFile } from '../part-package.js';
import { type Attach, isShown, type Part } from '../part.js';
import { attachPivots } from '../pivots/pivot-files.js';
import type { SourceBook } from '../source-book.js';
import { prepareNames } from './defined-names.js';
import { Metadata } from './metadata.js';
import { readProperties } from './properties.js';
import { prepareStyles } from './styles.js';

const SPREADSHEET = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const MACRO_WORKBOOK = 'application/vnd.ms-excel.sheet.macroEnabled.main+xml';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const STRICT_RELATIONSHIPS = 'http://purl.oclc.org/ooxml/officeDocument/relationships';

/** The settings that precede the list of sheets, and that say nothing of cells. */
const SETTINGS = new Set(['fileVersion', 'fileSharing', 'workbookPr', 'workbookProtection']);

const carryAll =
  (links: Link[]): Attach =>
  (_, owner) =>
    links.forEach((link) => owner.carry(link));

/** Writes `xl/workbook.xml`, and what belongs to a workbook rather than to one of its sheets. */
export class WorkbookWriter {
  /** The namespace that the types of relationships start with. */
  private readonly relationships: string;
  /** Who has reserved the workbook for writing. */
  private readonly reserver: CommonItem;
  private readonly namesIn: (part: Part) => XmlElement[];

  private constructor(
    private readonly source: SourceBook,
    readonly metadata: Metadata,
    private readonly ofPackage: Attach[],
    private readonly ofWorkbook: Attach[],
  ) {
    const isStrict = source.workbook.relationships.some(({ type }) => type === `${STRICT_RELATIONSHIPS}/worksheet`);
    this.relationships = isStrict ? STRICT_RELATIONSHIPS : RELATIONSHIPS;
    const settings = child(source.workbook.xml, 'fileSharing')?.attributes.userName;
    this.reserver = source.common.add({ place: 'property', where: 'userName', text: '', settings });
    this.namesIn = prepareNames(source);
  }

  static async prepare(source: SourceBook): Promise<WorkbookWriter> {
    const { workbook, omissions } = source;
    const outer = await readLinks(workbook.package, '');
    const inner = await readLinks(workbook.package, workbook.path);
    const copied = (links: Links): Link[] =>
      [...links.values()].filter(
        (link) => canCarry(link) && !['image', 'hyperlink', 'styles', 'core-properties'].includes(link.kind),
      );
    omissions.noteLinks(outer);
    omissions.noteLinks(inner);
    if (linkOfKind(inner, 'vbaProject')) omissions.warn(text('macros_kept'));
    if (child(workbook.xml, 'customWorkbookViews')) omissions.note('saved_views_left_out');

    const metadata = await Metadata.read(inner, source);
    const [styles, persons, cellImages] = ['styles', 'person', 'cellImage'].map((kind) => linkOfKind(inner, kind));
    return new WorkbookWriter(
      source,
      metadata,
      [carryAll(copied(outer)), await readProperties(outer, source)],
      present([
        styles && (await prepareStyles(styles, source)),
        carryAll(copied(inner)),
        (part, owner) => metadata.attach(part, owner),
        persons && (await preparePersons(persons, source)),
        cellImages && (await prepareCellImages(cellImages, source)),
      ]),
    );
  }

  /** Gives the part its workbook's file, and a file for each sheet. */
  begin(part: Part, tabs: readonly string[]): PackageFile {
    const file = part.files.root.add('xl/workbook.xml', {
      type: `${this.relationships}/officeDocument`,
      contentType: this.source.workbook.hasMacros ? MACRO_WORKBOOK : `${SPREADSHEET}.sheet.main+xml`,
    });
    this.source.parts[part.index].forEach((output, at) =>
      part.addSheet({ ...output, name: tabs[at] }, this.addSheetFile(file, at)),
    );
    return file;
  }

  /** Called once the sheets are rewritten. Gives the path of the string table. */
  finish(part: Part, file: PackageFile, namespace: string): string {
    const tabs = part.sheets.map((sheet, at) => {
      const { state } = childrenOf(child(this.source.workbook.xml, 'sheets'), 'sheet')[sheet.layout.sheet.index]
        .attributes;
      return withAttributes(tab(sheet.name, at), { state: isShown(sheet) ? undefined : state });
    });
    for (const { name, xml } of part.listSheets.sheets(namespace)) {
      this.addSheetFile(file, tabs.length).write(xml);
      tabs.push(withAttributes(tab(name, tabs.length), { state: 'hidden' }));
    }
    for (const attach of this.ofWorkbook) attach(part, file);
    for (const attach of this.ofPackage) attach(part, part.files.root);
    file.write(this.workbookXml(part, tabs, attachPivots(part, file, namespace, this.relationships), namespace));
    const strings = { type: `${this.relationships}/sharedStrings`, contentType: `${SPREADSHEET}.sharedStrings+xml` };
    return file.add('xl/sharedStrings.xml', strings).path;
  }

  private addSheetFile(workbook: PackageFile, at: number): PackageFile {
    return workbook.add('xl/worksheets/sheet#.xml', {
      id: sheetLinkId(at),
      type: `${this.relationships}/worksheet`,
      contentType: `${SPREADSHEET}.worksheet+xml`,
    });
  }

  private workbookXml(part: Part, tabs: XmlElement[], caches: XmlElement | undefined, namespace: string): XmlElement {
    const { xml } = this.source.workbook;
    const views = childrenOf(child(xml, 'bookViews'), 'workbookView').map((view) =>
      withChildren(withAttributes(view, { activeTab: part.firstShown || undefined, firstSheet: undefined }), []),
    );
    const calculation = child(xml, 'calcPr') ?? element('calcPr');
    const root = { ...withAttributes(xml, { xmlns: namespace, 'xmlns:r': this.relationships }), name: 'workbook' };
    return withChildren(
      root,
      present([
        ...childrenOf(xml)
          .filter(({ name }) => SETTINGS.has(localName(name)))
          .map((found) => (part.admits(this.reserver) ? found : withAttributes(found, { userName: undefined }))),
        element(
          'bookViews',
          {},
          views.length > 0
            ? views
            : [withAttributes(element('workbookView'), { activeTab: part.firstShown || undefined })],
        ),
        element('sheets', {}, tabs),
        listOf(element('definedNames'), [...this.namesIn(part), ...part.listSheets.names]),
        part.results.recalculate ? withAttributes(calculation, { fullCalcOnLoad: 1 }) : calculation,
        caches,
      ]),
    );
  }
}

const sheetLinkId = (at: number): string => `sheet${at + 1}`;

const tab = (name: string, at: number): XmlElement =>
  element('sheet', { name: encodeCellText(name), sheetId: String(at + 1), 'r:id': sheetLinkId(at) });
