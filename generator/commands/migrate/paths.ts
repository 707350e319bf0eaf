// Follows a path such as `status[0].url` through the routes.
import { routeNamed } from './body.js';
import { Untranslatable } from './findings.js';
import { constantOf, type Edit, type Step } from '../../formats/hcl/syntax.js';
import { hclNameOf, hasFields, type Place, type Route } from './routes.js';

export interface Followed {
  /** The field at which the path ends, or from which it goes on into a plain value. */
  route: Route;
  /** The steps that name that field and go on from it. */
  own: Step;
  rest: Step[];
  /** They rewrite the steps before `own`. */
  edits: Edit[];
  /** The new resource's blocks on the way. */
  places: Place[];
}

/** `first` is how the path writes a block's only item: `[0]` or `.0`. */
export const pathText = (places: Place[], first: string): string =>
  places.map(({ field }) => `.${hclNameOf(field)}`).join(first);

export const firstItemText = (steps: Step[], text: string): string =>
  steps.some(({ kind, start }) => kind !== 'attribute' && text[start] === '.') ? '.0' : '[0]';

export function literalKey(step: Step | undefined): string | undefined {
  const key =
    step?.kind === 'index' ? constantOf(step.key) : step?.kind === 'attribute' ? step.name : undefined;
  return typeof key === 'string' ? key : undefined;
}

export function follow(routes: Route[], steps: Step[], first: string, isTop = true): Followed {
  const [own, selector, ...deeper] = steps;
  const route = routeNamed(routes, literalKey(own) ?? '');
  if (!own || !route)
    throw new Untranslatable(`"${literalKey(own) ?? 'a computed name'}" has no counterpart`);
  const { field, target, children } = route;
  if (!hasFields(field) || !target || !selector || deeper.length === 0)
    return { route, own, rest: steps.slice(1), edits: [], places: [] };
  const merges = target.to.length === 0;
  // A splat of the resource itself gives a list of one, just as a splat of its only such block did.
  const keepsSelector = !merges || (isTop && selector.kind === 'splat');
  if (selector.kind === 'attribute' || (!keepsSelector && selector.kind !== 'index'))
    throw new Untranslatable(
      `"${hclNameOf(field)}" merges into its parent, so only its item 0 can be followed`,
    );
  const edit = {
    start: own.start,
    end: keepsSelector ? own.end : selector.end,
    text: pathText(target.to, first),
  };
  const inner = follow(children, deeper, first, false);
  return { ...inner, edits: [edit, ...inner.edits], places: [...target.to, ...inner.places] };
}
