// Keeps the expansion of named types finite. Each refusal is made once, and ends the work that would repeat it.
import { diagnostic, InputError, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import { LIMITS } from '../load/limits.js';
import type { FieldDefinition } from '../keys/field.js';
import type { NamedTypes } from './named-types.js';

/** Fields that a `max_depth` or an error cuts off cost time too, though much less. */
const VISITS_PER_FIELD = 10;
const CHILD_KEYS = ['properties', 'item_type', 'value_type'];

export class Expansion {
  private visits = 0;
  private fields = 0;
  private characters = 0;
  private readonly refusedTypes = new Set<string | undefined>();
  private readonly sizes = new WeakMap<object, number>();

  constructor(
    private readonly types: NamedTypes,
    private readonly diagnostics: Diagnostic[],
  ) {}

  /** `typeNames` are the named types around the field. A recursive type ends silently at its `max_depth`. */
  mayEnter(written: FieldDefinition, typeNames: string[], depth: number): boolean {
    if (++this.visits > VISITS_PER_FIELD * LIMITS.fields) this.stop(written, `${LIMITS.fields} fields`);
    const { type = '' } = written;
    if (this.refusedTypes.has(type)) return false;
    if (typeNames.includes(type)) {
      const limit = written.max_depth ?? this.types.get(type)?.max_depth;
      if (limit !== undefined && typeNames.filter((name) => name === type).length >= limit) return false;
      const between = typeNames.slice(typeNames.lastIndexOf(type));
      if (limit === undefined && !between.some((name) => this.types.get(name)?.max_depth !== undefined))
        return this.refuse([type], diagnostic('type-cycle', locate(written, 'type'), { name: type }));
    }
    return (
      depth <= LIMITS.fieldDepth ||
      this.refuse(typeNames, diagnostic('too-deep', locate(written, 'type'), { limit: LIMITS.fieldDepth }))
    );
  }

  /** Counts a field that is about to be built from `expanded`. */
  count(written: FieldDefinition, expanded: FieldDefinition): void {
    if (++this.fields > LIMITS.fields) this.stop(written, `${LIMITS.fields} fields`);
    for (const key in expanded) {
      if (!CHILD_KEYS.includes(key)) this.characters += this.sizeOf(expanded[key as keyof FieldDefinition]);
    }
    if (this.characters > LIMITS.expandedText)
      this.stop(written, `${LIMITS.expandedText} characters of text`);
  }

  private sizeOf(value: unknown): number {
    if (typeof value === 'string') return value.length;
    if (typeof value !== 'object' || value === null) return 0;
    const size = this.sizes.get(value) ?? JSON.stringify(value).length;
    this.sizes.set(value, size);
    return size;
  }

  private refuse(types: string[], found: Diagnostic): false {
    this.diagnostics.push(found);
    for (const name of types) this.refusedTypes.add(name);
    return false;
  }

  /** Nothing more of the product can be built. */
  private stop(written: FieldDefinition, limit: string): never {
    throw new InputError([diagnostic('too-large/types', locate(written, 'type'), { limit })]);
  }
}
