// What differs between a package with a Google product and one without: its runtime, and its wording.
import type { Templates } from './target.js';

const COMMENTS =
  /^[ \t]*(\/\*\*[^]*?\*\/|"""[^\n]*"""(\n(?=\n))?|\/\/.*(\n[ \t]*\/\/.*)*|#.*(\n[ \t]*#.*)*)\n/gm;

const withoutGoogleComments = (source: string): string =>
  source
    .replace(COMMENTS, (comment) => (/goog|gcp\b|gcloud/i.test(comment) ? '' : comment))
    .replace(/^\n+/, '');

export interface Source {
  /** Where it is kept, from the target's folder of templates. */
  origin: string;
  text: string;
  /** It has lost a comment, which may change how a formatter lays out the rest. */
  isEdited?: boolean;
}

/**
 * By path below `runtime/`. A package without a Google product gets no file that has `google` in its name and no
 * comment about Google, and the files under `plain/` take the place of their namesakes.
 */
export function runtimeSources(
  templates: Templates,
  hasGoogle: boolean,
  isWanted: (name: string) => boolean,
  others: [path: string, Source][] = [],
): Map<string, Source> {
  const own = [...templates.list('runtime'), ...(hasGoogle ? [] : templates.list('plain'))]
    .filter(isWanted)
    .map((origin): [string, Source] => [
      origin.replace(/^\w+\//, ''),
      { origin, text: templates.read(origin) },
    ]);
  const all = [...others, ...own];
  if (hasGoogle) return new Map(all);
  return new Map(
    all
      .filter(([path]) => !path.includes('google'))
      .map(([path, { origin, text: whole }]) => {
        const text = withoutGoogleComments(whole);
        return [path, { origin, text, isEdited: text !== whole }];
      }),
  );
}

/** What a package manages, in words that are safe in a comment, in YAML and in JSON. */
export function subjectOf(products: { isGoogle: boolean; title: string }[]): {
  hasGoogle: boolean;
  subject: string;
} {
  const hasGoogle = products.length === 0 || products.some(({ isGoogle }) => isGoogle);
  const others = products
    .filter(({ isGoogle }) => !isGoogle)
    .map(({ title }) => title.replace(/[^\p{L}\p{N}.+-]+/gu, ' ').trim());
  const titles = [...(hasGoogle ? ['Google Cloud'] : []), ...others];
  const named = titles.length > 3 ? [...titles.slice(0, 2), 'more'] : titles;
  const subject = named.join(', ').replace(/, (?=[^,]*$)/, ' and ');
  return { hasGoogle, subject };
}
