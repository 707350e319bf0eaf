// Hand-written guides, as each package shows them.
import { load } from 'js-yaml';
import { entry, isObject, textOf, type Maybe, type Values } from '../../../core/index.js';
import { headerLines } from '../header.js';
import type { Guide } from '../target.js';
import { link } from './markdown.js';

export interface GuidePage extends Guide {
  title: string;
  /** Its front matter, which `body` lacks. */
  settings: Values;
  body: string;
}

function frontMatterOf(source: string): { settings: Values; body: string } {
  const [block = '', yaml = ''] = /^--- *\n([^]*?\n)--- *(?:\n|$)/.exec(source) ?? [];
  try {
    const settings = load(yaml) as Maybe;
    if (isObject(settings)) return { settings, body: source.slice(block.length) };
  } catch {
    // Then the dashes are rules of the text.
  }
  return { settings: {}, body: source };
}

export function readGuide(guide: Guide): GuidePage {
  const { settings, body } = frontMatterOf(guide.source);
  const [, marked, underlined] =
    /^(?:# +(.+?)[ #]*|(.+)\n=+ *)$/m.exec(body.replace(/^(```|~~~)[^]*?^\1/gm, '')) ?? [];
  const title = textOf(entry(settings, 'page_title') ?? entry(settings, 'title') ?? marked ?? underlined);
  return {
    ...guide,
    title: title || guide.name,
    settings,
    body: body.replace(/^\n+/, '').replace(/\n?$/, '\n'),
  };
}

export const markdownHeader = (source: string): string => `<!-- ${headerLines(source).join(' ')} -->\n`;

export const guideText = ({ file, body }: GuidePage): string => `${markdownHeader(file)}\n${body}`;

export const guideLinks = (guides: GuidePage[], folder: string): string[] =>
  guides.map(({ title, name }) => link({ title, url: `${folder}/${encodeURIComponent(name)}.md` }));
