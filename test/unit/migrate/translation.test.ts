import { describe, expect, it } from 'vitest';
import { flat, migrateText, service } from './support.js';

const RUN = 'run.googleapis.com';
const output = (expression) => ({ after: `output "o" {\n  value = ${expression}\n}` });
const OLD = 'google_cloud_run_service.a';
const NEW = 'google_cloud_run_v2_service.a';

describe('a setting', () => {
  it.each([
    [{ spec: 'timeout_seconds = "60"' }, 'timeout = "60s"'],
    [
      { spec: 'timeout_seconds = var.t', after: 'variable "t" { type = number }' },
      'timeout = coalesce(var.t, 0) > 0 ? "${var.t}s" : null',
    ],
    [{ spec: 'timeout_seconds = 5 * 60' }, 'timeout = "${5 * 60}s"'],
    [{ spec: 'timeout_seconds = var.m * 60' }, 'timeout = var.m * 60 > 0 ? "${var.m * 60}s" : null'],
    [
      { spec: 'timeout_seconds = var.a ? 10 : var.b ? 20 : 30' },
      'timeout = var.a ? "10s" : var.b ? "20s" : "30s"',
    ],
    [{ spec: 'timeout_seconds = (var.a\n+ 1)' }, 'timeout = (var.a + 1 > 0 ? "${var.a + 1}s" : null)'],
    [{ spec: 'timeout_seconds = 1e2' }, 'timeout = "100s"'],
    [{ spec: 'timeout_seconds = var.long ? 900 : null' }, 'timeout = var.long ? "900s" : null'],
    [{ spec: 'timeout_seconds = local.t', after: 'locals { t = 60 }' }, 'timeout = "${local.t}s"'],
    [{ annotations: `"${RUN}/cloudsql-instances" = "a, b"` }, 'instances = ["a", "b"]'],
    [
      { annotations: `"${RUN}/cloudsql-instances" = google_sql_database_instance.d.connection_name` },
      'volumes { name = "cloudsql" cloud_sql_instance { instances = [google_sql_database_instance.d.connection_name]',
    ],
    [{ annotations: `"${RUN}/cloudsql-instances" = join(",", var.all)` }, 'instances = var.all }'],
    [
      { annotations: `"${RUN}/cpu-throttling" = local.on` },
      'cpu_idle = try(lower(coalesce(local.on)), true)',
    ],
    [{ container: 'resources {\n limits = var.limits\n}' }, 'limits = var.limits cpu_idle = true'],
    [
      { container: 'dynamic "resources" {\n for_each = var.r\n content {\n limits = resources.value\n}\n}' },
      'content { limits = resources.value cpu_idle = true }',
    ],
    [
      { top: 'traffic {\n percent = 100\n latest_revision = var.latest\n}' },
      'coalesce(var.latest, false) ? "TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST" : "TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION"',
    ],
    [
      { top: `metadata {\n annotations = { "${RUN}/binary-authorization" = "projects/p/x" }\n}` },
      'binary_authorization { policy = "projects/p/x" }',
    ],
    [
      { top: `metadata {\n annotations = { "${RUN}/custom-audiences" = "[\\"$\${a}\\", \\"\\\\b\\"]" }\n}` },
      'custom_audiences = ["$${a}", "\\u0008"]',
    ],
    [
      { top: 'provider = google-beta\ndeletion_policy = "ABANDON"' },
      'provider = google-beta deletion_policy = "ABANDON"',
    ],
    [
      {
        annotations: '"autoscaling.knative.dev/maxScale" = var.max',
        after: 'variable "max" { default = "" }',
      },
      'max_instance_count = var.max == "" ? null : var.max',
    ],
    [
      { annotations: `"${RUN}/execution-environment" = var.gen`, after: 'variable "gen" { default = "" }' },
      'gen2 = "EXECUTION_ENVIRONMENT_GEN2" }[var.gen], var.gen)',
    ],
    [
      { spec: `timeout_seconds = ${'jsonencode('.repeat(40)}"x"${')'.repeat(40)}` },
      'timeout = "${jsonencode(',
    ],
    [{ spec: 'timeout_seconds = /* five minutes */ 300' }, '/* five minutes */'],
  ])('%j becomes %s', (parts, expected) => {
    const { text, moved } = migrateText(service(parts));
    expect(moved).toHaveLength(1);
    expect(flat(text)).toContain(expected);
  });

  it('is left out where it only asks for the default', () => {
    const parts = { spec: 'timeout_seconds = 0', annotations: '"autoscaling.knative.dev/maxScale" = null' };
    expect(flat(migrateText(service(parts)).text)).toContain('template { containers { image = "i" } }');
  });

  it('names another provider on request, keeping its alias', () => {
    const grant = `resource "google_cloud_run_service_iam_member" "m" { service = ${OLD}.name }`;
    const { text } = migrateText(service({ top: 'provider = google-beta.eu', after: grant }), 'modsmith');
    expect(flat(text)).toContain('provider = modsmith.eu template');
    expect(flat(text)).toContain(`"m" { provider = modsmith name = ${NEW}.name }`);
  });

  it('keeps the indentation that the file uses', () => {
    const { text } = migrateText(service().replaceAll('  ', '\t'));
    expect(text).toContain('\n\t\tcontainers {\n\t\t\timage = "i"\n');
  });
});

describe('a reference', () => {
  it.each([
    [output(`${OLD}.template[0].spec[0].service_account_name`), `${NEW}.template[0].service_account`],
    [output(`${OLD}.metadata[0].labels["x"]`), `${NEW}.labels["x"]`],
    [output(`${OLD}.metadata[0].annotations["example.com/x"]`), `${NEW}.annotations["example.com/x"]`],
    [output(`${OLD}.metadata[0].annotations["${RUN}/description"]`), `${NEW}.description }`],
    [output(`${OLD}.status[ * ].url`), `[${NEW}.uri]`],
    [output(`${OLD}.status[0].conditions[0].message`), `${NEW}.terminal_condition[0].message`],
    [output(`${OLD}.status[0].traffic[*].url`), `${NEW}.traffic_statuses[*].uri`],
    [
      output(`${OLD}.template[0].spec[0].timeout_seconds`),
      `tonumber(trimsuffix(${NEW}.template[0].timeout, "s"))`,
    ],
    [output(`${OLD}[*].id`), `[for instance in ${NEW}[*] : "locations/`],
    [{ top: 'count = 2', ...output(`${OLD}.*.status.0.url[1]`) }, `${NEW}.*.uri[1]`],
    [{ top: 'count = 1', ...output(`one(${OLD}[*]).status[0].url == "x"`) }, `one(${NEW}[*]).uri == "x"`],
    [
      { top: 'count = 1', ...output(`(var.on ? ${OLD}[0] : null).status[0].url`) },
      `(var.on ? ${NEW}[0] : null).uri`,
    ],
    [
      {
        after: `resource "google_compute_region_network_endpoint_group" "g" {\n cloud_run {\n service = ${OLD}.name\n}\n}`,
      },
      `cloud_run { service = ${NEW}.name }`,
    ],
    [
      { after: `resource "x_y" "z" {\n depends_on = ["${OLD}"]\n note = "${OLD}"\n}` },
      `["${NEW}"] note = "${OLD}"`,
    ],
    [output(`data.${OLD}.status[0].url`), `data.${OLD}.status[0].url`],
    [output(`${OLD}b.status[0].url`), `${OLD}b.status[0].url`],
    [{ after: `import {\n to = ${OLD}\n id = "x"\n}` }, `to = ${NEW} id`],
    [{ after: `resource "x_y" "z" {\n target = ${OLD}.id\n}` }, 'target = "locations/${'],
    [
      {
        top: 'count = 2',
        ...output(`[for s in ${OLD} : [s.status[0].url, [for s in var.x : s.status[0].url]]]`),
      },
      '[s.uri, [for s in var.x : s.status[0].url]]',
    ],
  ])('%j becomes %s', (parts, expected) => {
    const { text, moved } = migrateText(service(parts));
    expect(moved).toHaveLength(1);
    expect(flat(text)).toContain(expected);
  });
});

it('takes an argument out of line with its neighbours once its value spans lines', () => {
  const after = `output "o" {\n  description = "d"\n  value       = ${OLD}.status\n}`;
  expect(migrateText(service({ after })).text).toContain('  description = "d"\n  value = [{\n    conditions');
});

describe('what cannot be translated', () => {
  it.each([
    [{ annotations: `"${RUN}/made-up" = "x"` }, 8, `has no field for "${RUN}/made-up"`],
    [{ annotations: '"autoscaling.knative.dev/maxScale" = "many"' }, 8, 'must be a whole number, not "many"'],
    [{ annotations: `"${RUN}/container-dependencies" = jsonencode({ b = ["c"] })` }, 8, 'has the name "b"'],
    [output(`(${OLD}.status # first\n[0].url)`), 21, 'a comment splits'],
    [{ top: 'colour = "red"' }, 4, 'has no argument "colour"'],
    [{ container: 'env_from {}' }, 15, 'no counterpart of "env_from"'],
    [{ container: 'env {\n value = "v"\n}' }, 1, 'requires "template.containers.env.name"'],
    [
      { spec: 'volumes {\n name = "v"\n csi {\n driver = "other"\n}\n}' },
      15,
      'only "gcsfuse.run.googleapis.com"',
    ],
    [output(OLD), 21, 'the whole resource'],
    [output(`(var.on ? ${OLD} : data.${OLD}).name`), 21, 'the whole resource'],
    [{ after: `locals {\n  s = ${OLD}\n  text = jsonencode(local.s)\n}` }, 22, 'the whole resource'],
    [output(`${OLD}.status[0].conditions[1].type`), 21, 'no attribute with the same value'],
    [output(`${OLD}.metadata[0].annotations`), 21, 'no attribute with the same value'],
    [
      output(`try(${OLD}.metadata[0].annotations["${RUN}/minScale"], "1")`),
      21,
      'no attribute with the same value',
    ],
    [{ annotations: `"${RUN}/sandbox" = "minivm"` }, 8, 'only if it matches'],
    [{ top: 'count = 2', ...output(`[for s in ${OLD} : s]`) }, 21, 'the whole resource'],
    [{ after: 'resource "google_cloud_run_v2_service" "a" {}' }, 20, 'its new address is taken'],
  ])('%j is reported at line %i, and nothing changes', (parts, line, message) => {
    const before = service(parts);
    const { text, diagnostics } = migrateText(before);
    expect(text).toBe(before);
    expect(diagnostics).toMatchObject([{ code: 'cannot-migrate', severity: 'error', location: { line } }]);
    expect(diagnostics[0].message).toContain(message);
    expect(diagnostics[0].suggestion).toBeTruthy();
  });

  it('holds back its own grants, and no other resource', () => {
    const grant = `resource "google_cloud_run_service_iam_member" "m" {\n  service = ${OLD}.name\n}\n`;
    const stuck = service({ container: 'env_from {}', after: grant });
    const { text, moved } = migrateText(stuck + service().replace('"a" {', '"b" {'));
    expect(moved.map(({ name }) => name)).toEqual(['b']);
    expect(text.startsWith(stuck)).toBe(true);
  });
});
