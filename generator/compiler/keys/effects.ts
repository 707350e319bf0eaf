// What `diff` makes of a change to a key. A change that no effect lets pass fails until someone acknowledges it.

/**
 * `presence`: the value comes or goes as a whole. `extended`: a list keeps all its items. `items`: any change to the
 * members that the list's items have in the spec.
 */
export type Change = 'any' | 'added' | 'removed' | 'presence' | 'raised' | 'extended' | 'reordered' | 'items';

export interface Effect {
  /** The changes that need no acknowledgement of their own. */
  when: Change;
  /** The members of the model in which the change shows, dotted inside objects. Defaults to the key's own. */
  on?: string[];
  /** The rules of `diff` that judge those changes. */
  rules?: string[];
  /** Or else, why they hurt nobody. */
  reason?: string;
}

type Scope = Partial<Pick<Effect, 'when' | 'on'>>;

export const judged = (rules: string[], scope?: Scope): Effect => ({ when: 'any', rules, ...scope });
export const harmless = (reason: string, scope?: Scope): Effect => ({ when: 'any', reason, ...scope });

/** Every change may break users. This is right for a key about which you are unsure. */
export const REVIEW: Effect[] = [];
export const WORDS = harmless('It changes no request.');
export const INDIRECT = harmless('It acts only through the fields that follow from it.');
