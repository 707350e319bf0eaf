import { describe, expect, it } from 'vitest';
import { flat, migrateText, service } from './support.js';

const RUN = 'run.googleapis.com';
const TEMPLATE = 'template[0].metadata[0].annotations';

function ignoring(path, parts = {}) {
  const { text, diagnostics } = migrateText(
    service({ top: `lifecycle {\n ignore_changes = [${path}]\n}`, ...parts }),
  );
  const [, list] = /ignore_changes = \[ ?(.*?),? ?\] \}/.exec(flat(text)) ?? [];
  return { paths: list?.split(', '), codes: diagnostics.map(({ code }) => code), diagnostics };
}

describe('an entry of ignore_changes', () => {
  it.each([
    ['template', ['template']],
    ['metadata[0].labels', ['labels']],
    ['"metadata.0.labels"', ['labels']],
    ['template[0].spec[0].containers[0].env', ['template[0].containers[0].env']],
    ['template[0].spec[0].containers[1]', ['template[0].containers[1]']],
    ['metadata[0].annotations["example.com/x"]', ['annotations["example.com/x"]']],
    [`metadata[0].annotations["${RUN}/ingress"]`, ['ingress']],
    [`${TEMPLATE}["autoscaling.knative.dev/minScale"]`, ['template[0].scaling[0].min_instance_count']],
  ])('for %s becomes %j', (path, paths) => {
    expect(ignoring(path)).toMatchObject({ paths, codes: [] });
  });

  it('stays if it is "all"', () => {
    expect(flat(migrateText(service({ top: 'lifecycle {\n ignore_changes = all\n}' })).text)).toContain(
      'ignore_changes = all',
    );
  });

  it.each(['metadata', 'metadata[0]', 'metadata[0].annotations'])(
    'for %s covers every argument that an annotation could set',
    (path) => {
      const expected = [
        'annotations',
        'iap_enabled',
        'binary_authorization',
        'ingress',
        'scaling',
        'invoker_iam_disabled',
      ];
      expect(ignoring(path).paths).toEqual(expect.arrayContaining(expected));
    },
  );

  it.each(['template[0].metadata', TEMPLATE])(
    'for %s does so in the template, and in each container',
    (path) => {
      const { paths, codes } = ignoring(path, { spec: 'containers {\n image = "j"\n}' });
      const expected = [
        'annotations',
        'vpc_access',
        'encryption_key',
        'volumes',
        'containers[0].depends_on',
        'containers[1].resources[0].cpu_idle',
      ];
      expect(paths).toEqual(expect.arrayContaining(expected.map((rest) => `template[0].${rest}`)));
      expect(paths.join()).not.toMatch(/\.image|containers\[2\]/);
      expect(codes).toEqual([]);
    },
  );

  it('names every container that a dynamic block could give', () => {
    const spec = 'dynamic "containers" {\n for_each = var.c\n content {\n image = containers.value\n}\n}';
    const { paths } = ignoring(`${TEMPLATE}["${RUN}/startup-cpu-boost"]`, { spec });
    expect([paths.length, paths[9]]).toEqual([
      10,
      'template[0].containers[9].resources[0].startup_cpu_boost',
    ]);
  });

  it('ends at a block that the configuration lacks, since Terraform would pass over it', () => {
    const path = `${TEMPLATE}["${RUN}/vpc-access-egress"]`;
    expect(ignoring(path)).toMatchObject({ paths: ['template[0].vpc_access'], codes: [] });
    const annotations = `"${RUN}/vpc-access-connector" = "c"`;
    expect(ignoring(path, { annotations })).toMatchObject({
      paths: ['template[0].vpc_access[0].egress'],
      codes: [],
    });
  });

  it('warns where it has to cover what the configuration sets', () => {
    const path = `${TEMPLATE}["${RUN}/cloudsql-instances"]`;
    expect(ignoring(path, { annotations: `"${RUN}/cloudsql-instances" = var.sql` }).codes).toEqual([]);
    const spec = 'volumes {\n name = "v"\n empty_dir {}\n}';
    expect(ignoring(path, { spec })).toMatchObject({
      paths: ['template[0].volumes'],
      codes: ['wider-ignore'],
    });
  });

  it.each([
    'status',
    'metadata[0].effective_annotations',
    `metadata[0].annotations["${RUN}/client-name"]`,
    `metadata[0].annotations["${RUN}/operation-id"]`,
    'template[0].metadata[0].labels["client.knative.dev/nonce"]',
    'template[0].spec[0].containers[0].resources[0].requests',
  ])('for %s, which nothing can plan away, is dropped with a warning', (path) => {
    const { paths, diagnostics } = ignoring(path);
    expect(paths).toBeUndefined();
    expect(diagnostics).toMatchObject([
      { code: 'dropped-ignore', severity: 'warning', location: { line: 5 } },
    ]);
  });
});
