import { childrenOf, descendants, localName, textOf, type Token, tokenize, type XmlElement } from '#workbook';
import { numbersIn, textsIn } from '../../privacy/literals.js';
import { withAttributes, withChildren, withText } from '../../source/xml-edit.js';
import type { PackedSheet } from '../part.js';
import { mapRuleFormula, type RulePlace } from './rule-formula.js';

/** The elements whose text is a formula. In the 2010 extensions `formula1` and `formula2` only wrap an `f`. */
const FORMULA_ELEMENTS = new Set(['formula', 'formula1', 'formula2', 'f']);

function formulaIn(found: XmlElement): string | undefined {
  const name = localName(found.name);
  if (name === 'cfvo') return found.attributes.val;
  return FORMULA_ELEMENTS.has(name) && childrenOf(found).length === 0 ? textOf(found) : undefined;
}

/** A conditional format or a validation, with its formulas cut into tokens. */
export class Rule {
  readonly formulas = new Map<XmlElement, Token[]>();

  constructor(readonly xml: XmlElement) {
    for (const found of descendants(xml)) {
      const formula = formulaIn(found);
      if (formula) this.formulas.set(found, tokenize(formula));
    }
  }

  get tokens(): Token[] {
    return [...this.formulas.values()].flat();
  }

  /** What its author typed into it: words to match, and thresholds. */
  get settings(): string {
    const formats = descendants(this.xml, 'numFmt').map(({ attributes }) => attributes.formatCode);
    const typed = [this.xml.attributes.text, ...textsIn(this.tokens), ...numbersIn(this.tokens), ...formats];
    return [...new Set(typed.filter(Boolean))].join('\n');
  }

  /** Undefined if a formula reads something that the part lacks. */
  mapped(placement: RulePlace, sheet: PackedSheet): XmlElement | undefined {
    return this.respelled((tokens) => mapRuleFormula(tokens, placement, sheet));
  }

  respelled(respell: (tokens: Token[]) => string | undefined): XmlElement | undefined {
    const texts = new Map<XmlElement, string>();
    for (const [found, tokens] of this.formulas) {
      const text = respell(tokens);
      if (text === undefined) return undefined;
      texts.set(found, text);
    }
    const visit = (found: XmlElement): XmlElement => {
      const text = texts.get(found);
      if (text !== undefined)
        return 'val' in found.attributes ? withAttributes(found, { val: text }) : withText(found, text);
      return withChildren(
        found,
        found.children.map((node) => (typeof node === 'string' ? node : visit(node))),
      );
    };
    return visit(this.xml);
  }
}
