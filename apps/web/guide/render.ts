import { parsers } from 'prettier/plugins/markdown';

/** Every picture has this size, so the page can keep its room before it has loaded. */
const PICTURE_SIZE = 'width="1100" height="760"';

interface MarkdownNode {
  type: string;
  children?: MarkdownNode[];
  value?: string;
  depth?: number;
  ordered?: boolean;
  url?: string;
  alt?: string;
}

export interface Guide {
  title: string;
  chapters: { place: string; title: string }[];
  html: string;
}

const escaped = (text = ''): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const textOf = ({ children = [] }: MarkdownNode): string =>
  children.map(({ type, value }) => (type === 'text' ? value : '')).join('');

function htmlOf(node: MarkdownNode): string {
  const inner = node.children?.map(htmlOf).join('');
  const within = (tag: string, attributes = ''): string => `<${tag}${attributes}>${inner}</${tag}>`;
  switch (node.type) {
    case 'text':
      // Markdown does not end bold text between a punctuation mark and a Chinese character.
      if (node.value?.includes('**')) throw new Error(`The guide has bold text that does not end: ${node.value}`);
      return escaped(node.value);
    case 'html':
      return node.value ?? '';
    case 'heading':
      return within(`h${node.depth}`, ' tabindex="-1"');
    case 'paragraph':
      return within('p');
    case 'strong':
      return within('strong');
    case 'list':
      return within(node.ordered ? 'ol' : 'ul');
    case 'listItem':
      return within('li');
    case 'image':
      return `<img loading="lazy" ${PICTURE_SIZE} alt="${escaped(node.alt)}" src="${node.url}">`;
    default:
      throw new Error(`The guide cannot show Markdown of the type ${node.type}`);
  }
}

/** Prettier, which formats the guide's Markdown, also parses it. A heading names its places with `<a id="…"></a>`. */
export async function renderGuide(markdown: string): Promise<Guide> {
  const [title, ...body]: MarkdownNode[] = (await parsers.markdown.parse(markdown, {} as never)).children;
  const chapters = body
    .filter(({ depth }) => depth === 2)
    .map((heading) => ({ place: /id="(\w+)"/.exec(htmlOf(heading))![1], title: textOf(heading) }));
  return { title: textOf(title), chapters, html: body.map(htmlOf).join('') };
}
