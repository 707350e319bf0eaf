import { describe, expect, it } from 'vitest';
import { flat, migrateText, service } from './support.js';

const RUN = 'run.googleapis.com';
const MAX = '"autoscaling.knative.dev/maxScale"';

/** A service whose template's annotations are this expression. */
const annotated = (expression, parts = {}) =>
  service({ ...parts, annotations: 'HERE' }).replace(/\{\s+HERE\s+\}/, () => expression);

function migrated(...args) {
  const { text, moved, diagnostics } = migrateText(annotated(...args));
  expect(moved, diagnostics[0]?.message).toHaveLength(1);
  return flat(text);
}

describe('a map that is written out', () => {
  it.each([
    [`merge({ ${MAX} = 1 }, { ${MAX} = 2 })`, 'scaling { max_instance_count = 2 }'],
    [`{ ${MAX} = 1, ${MAX} = 2 }`, 'scaling { max_instance_count = 2 }'],
    [`var.big ? tomap({ ${MAX} = 9 }) : null`, 'max_instance_count = var.big ? 9 : null'],
    [
      `merge({ ${MAX} = 1 }, var.a ? { ${MAX} = 2 } : {}, var.b ? {} : { ${MAX} = 3 })`,
      'max_instance_count = var.b ? (var.a ? 2 : 1) : 3',
    ],
    [`merge({ ${MAX} = 1 }, var.a ? { note = "x" } : {})`, 'annotations = { note = var.a ? "x" : null }'],
    [`var.k != null ? { "${RUN}/encryption-key" = var.k } : {}`, 'encryption_key = var.k containers'],
    [`merge(var.a\n&& var.b ? { ${MAX} = 2 } : {})`, 'max_instance_count = (var.a && var.b ? 2 : null)'],
    [
      `var.a ? { "${RUN}/network-interfaces" = <<E\n[]\nE\n} : {}`,
      'for_each = var.a ? jsondecode(<<E [] E ) : []',
    ],
  ])('as %s gives %s, and needs no check', (expression, expected) => {
    const text = migrated(expression);
    expect(text).toContain(expected);
    expect(text).not.toMatch(/precondition|locals/);
  });

  it('takes in a local that nothing else uses, with its comments', () => {
    const after = `locals {\n  kept = 1\n  # limits\n  limits = { ${MAX} = 4 } # for now\n}`;
    const text = migrated('local.limits', { after });
    expect(text).toContain('scaling { # limits max_instance_count = 4 }');
    expect(text).toContain('# for now');
    expect(text).toContain('locals { kept = 1 }');
  });

  it('reads from a local that others use, and only the keys that it has', () => {
    const text = migrated('local.limits', {
      after: `locals {\n  limits = { ${MAX} = 4 }\n  copy = local.limits\n}`,
    });
    expect(text).toContain(
      `template { scaling { max_instance_count = try(coalesce(local.limits[${MAX}]), null) } containers`,
    );
  });

  it('stays as it is if it has no setting', () => {
    expect(
      migrated('merge(local.notes, { b = 2 })', { after: 'locals {\n  notes = { a = 1 }\n}' }),
    ).toContain('annotations = merge(local.notes, { b = 2 })');
  });

  it.each([
    [`"${RUN}/ingress" = "internal"`, 'only in metadata.annotations'],
    [`"${RUN}/sandbox" = "gvisor"`, 'the server once added it'],
  ])('loses %s, which sets nothing there', (annotations, reason) => {
    const { text, diagnostics } = migrateText(service({ annotations }));
    expect(flat(text)).toContain('template { containers { image = "i" } }');
    expect(diagnostics).toMatchObject([
      { code: 'dropped-setting', message: expect.stringContaining(reason) },
    ]);
  });

  it.each([
    ['type = number', 'max_instance_count = var.v }'],
    ['type = string', 'max_instance_count = var.v == "" ? null : var.v }'],
    ['', 'max_instance_count = var.v == "" ? null : var.v }'],
  ])('guards a variable with "%s" against what it can be', (type, expected) => {
    expect(migrated(`{ ${MAX} = var.v }`, { after: `variable "v" {\n${type}\n}` })).toContain(expected);
  });

  it('leaves out a block that may not be empty where nothing in it is set', () => {
    const spec = `node_selector = { "${RUN}/accelerator" = var.gpu }`;
    expect(migrated('{}', { spec })).toContain(
      'dynamic "node_selector" { for_each = compact([var.gpu]) content { accelerator = var.gpu',
    );
  });
});

describe('a map that is known only when Terraform plans', () => {
  it.each([
    'var.notes',
    '{ (var.key) = "x" }',
    'merge(var.all...)',
    '{ for pair in var.pairs : pair.key => pair.value }',
  ])('as %s gives every setting, the other keys and a check', (expression) => {
    expect(migrated(expression)).toMatch(
      /annotations = \{ for key, value in .* max_instance_count = try.* connector = try.* precondition/,
    );
  });

  it('gets a local whose name is free', () => {
    const after = 'locals {\n  a_template_annotations = 1\n}';
    expect(migrated('merge(var.a, var.b)', { after })).toContain(
      'a_template_annotations_2 = merge(var.a, var.b)',
    );
  });

  it('is evaluated only for the instances that exist', () => {
    const text = migrated('merge(var.a, x_y.z[count.index].notes)', { top: 'count = var.n' });
    expect(text).toContain('[for count_index in range(var.n) : merge(var.a, x_y.z[count_index].notes)]');
  });

  it('resolves the aliases that it may declare', () => {
    const container =
      'env {\n name = "K"\n value_from {\n secret_key_ref {\n name = "k"\n key = "1"\n}\n}\n}';
    expect(migrated('var.a', { container })).toContain(
      `secret = try(regex("(?:^|,) *k:([^, ]+)", var.a["${RUN}/secrets"])[0], "k")`,
    );
  });

  it('is left if its default has a key with no field', () => {
    const before = annotated('var.a', { after: `variable "a" {\n  default = { "${RUN}/made-up" = 1 }\n}` });
    expect(migrateText(before)).toMatchObject({
      text: before,
      diagnostics: [{ code: 'cannot-migrate', location: { line: 19 } }],
    });
  });

  it('ends, with locals that refer to each other', () => {
    expect(migrated('local.a', { after: 'locals {\n  a = merge(local.b)\n  b = local.a\n}' })).toContain(
      'annotations = local.a',
    );
  });
});
