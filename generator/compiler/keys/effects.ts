// What `diff` makes of a change to a key. A change that no effect lets pass fails until someone acknowledges it.

/** `presence`: the value comes or goes as a whole. `extended`: a list keeps all its items. */
export type Change = 'any' | 'added' | 'removed' | 'presence' | 'raised' | 'extended' | 'reordered';

export interface Effect {
  /** The changes that need no acknowledgement of their own. */
  when: Change;
  /** The members of the model in which the change shows, dotted inside objects. Defaults to the key's own. */
  on?: string[];
  /** Only changes to these members of a list's items. A rule would not notice one that is added later. */
  ofItems?: string[];
  /** The rules of `diff` that judge those changes. */
  rules?: string[];
  /** Or else, why they hurt nobody. */
  reason?: string;
}

type Scope = Partial<Pick<Effect, 'when' | 'on' | 'ofItems'>>;

export const judged = (rules: string[], scope?: Scope): Effect => ({ when: 'any', rules, ...scope });
export const harmless = (reason: string, scope?: Scope): Effect => ({ when: 'any', reason, ...scope });

/** Every change may break users. This is right for a key about which you are unsure. */
export const REVIEW: Effect[] = [];
export const WORDS = harmless('It changes no request.');
export const INDIRECT = harmless('It acts only through the fields that follow from it.');
