/** Business systems write this XML with templates, and seldom well formed: it is read as leniently as a web page. */
import { Parser } from 'htmlparser2';
import { nestedTooDeep } from '../../errors.js';
import { MAX_XML_DEPTH } from '../../limits.js';
import { element, localName, type XmlElement } from '../../xml/tree.js';

export type LooseAttributes = Partial<Record<string, string>>;

export interface LooseVisitor {
  /** Gives true for an element that is wanted whole, as a tree. All names are local ones in small letters. */
  open: (name: string, attributes: LooseAttributes) => boolean;
  /** `isWritten` is false where the file lacks the end tag. */
  close: (name: string, isWritten: boolean) => void;
  text?: (text: string) => void;
  tree: (tree: XmlElement) => void;
}

export function looseParser(visitor: LooseVisitor): Parser {
  const open: XmlElement[] = [];
  let depth = 0;
  return new Parser(
    {
      onopentag(tag, given) {
        if (++depth > MAX_XML_DEPTH) throw nestedTooDeep('XML');
        const name = localName(tag);
        const attributes: Record<string, string> = {};
        for (const key in given) attributes[localName(key)] = given[key];
        if (open.length === 0 && !visitor.open(name, attributes)) return;
        const opened = element(name, attributes);
        open.at(-1)?.children.push(opened);
        open.push(opened);
      },
      ontext(text) {
        if (open.length > 0) open[open.length - 1].children.push(text);
        else visitor.text?.(text);
      },
      onclosetag(tag, isImplied) {
        depth--;
        const closed = open.pop();
        if (!closed) visitor.close(localName(tag), !isImplied);
        else if (open.length === 0) visitor.tree(closed);
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
}
