// Names and text that mean something to one of the languages or tools that we write for.
const list = (text) => text.trim().split(/\s+/);

const GO = `break case chan const continue default defer else fallthrough for func go goto if import interface map
  package range return select struct switch type var any append bool byte cap error false int iota len make new nil
  string true init main internal vendor testdata test linux windows amd64 js wasm unix fooTest fooLinux`;
const TYPESCRIPT = `await async class catch delete enum export extends function implements instanceof let null private
  public static super this throw typeof undefined void with yield arguments eval never unknown number boolean symbol
  object declare namespace module require exports process globalThis Array Date Error Function JSON Map Math Object
  Promise Proxy Record Partial Readonly Reflect Set String Symbol Number Boolean NaN Infinity Buffer Omit`;
const PYTHON = `and as assert def del elif except finally from global in is lambda None nonlocal not or pass raise try
  while self cls print list dict str id input match re os sys json typing annotations`;
const HCL = `count for_each depends_on lifecycle provider provisioner connection dynamic content locals local each data
  resource output variable terraform path timeouts alias version source`;
const JINJA_AND_YAML = `block endfor endif macro loop filter raw env properties imports items keys values get update
  yes no on off y n`;
const PROTOTYPE = `constructor prototype toString valueOf hasOwnProperty __proto__ then toJSON length apply call`;
const RUNTIMES = `Product Resource Resources Field Fields Rules Spec core hook cel sdk pulumi gcp index types inputs
  outputs args opts urn state State Args Provider thisPackage runtime tables config utilities lazily LAZY declaration
  Input Output Result CustomResource getProvider isInstance name project region zone location labels etag policy member
  role condition token endpoint username password apiKey clientId caFile accessToken scopes wait unset changed failed
  msg diff invocation warnings results message deletionPolicy effectiveLabels pulumiLabels Shape Task Info`;
// Each of these becomes another, or one of the above, in some target's spelling.
const LOOKALIKES = `ip IP iP ipAddress IPAddress ip_address ipaddress a A aB a_b ab v2 V2 x509 x_509 a1b a1B _ _a a_ a__b
  a-b a.b $ref @type 2fa é Widget Widgets WidgetInfo WidgetArgs WidgetState WidgetFields WidgetIamPolicy WidgetList
  GetWidget GetWidgetResult Series Con Nul`;

export const NAMES = [
  ...new Set([GO, TYPESCRIPT, PYTHON, HCL, JINJA_AND_YAML, PROTOTYPE, RUNTIMES, LOOKALIKES].flatMap(list)),
];

export const TEXTS = [
  ...list(String.raw`" ' """ ''' \ \\ \n \u0041 \x \N{ */ /* // # <!-- --> </script> @deprecated {@link %s %d %% $& $1 $$
    {{ }} {{x}} {% %} {%raw%} {# #} %{if} $(ref.a.b) C(x) I( U(x) M(a.b.c) O(x) L(a,b) [a](b) [ ] { } : - ? | > * &a *a !
    !!str --- ... ~ = << , ; null true no on 0123 1e3 0x1F 1_000 12:30:45 2001-01-01 .inf NaN __proto__ constructor`),
  ...[
    '`',
    '```',
    '${a}',
    '$${a}',
    '${',
    ': ',
    ' #',
    '- ',
    ' ',
    '  ',
    '\t',
    '\n',
    '\n\n',
    '\r\n',
    '\r',
    '\n  ',
    '\nEOT\n',
  ],
  ...[
    '\n//go:build x\n',
    '\n+build x\n',
    '# noqa',
    '# type: int',
    '@ts-expect-error',
    '-*- coding: latin-1 -*-',
  ],
  ...[
    'é',
    'ß',
    'İ',
    '日本',
    '😀',
    '\u0085',
    '\u00a0',
    '\u2028',
    '\u2029',
    '\u200b',
    '\u202e',
    '\ufeff',
    '\ufffd',
  ],
  ...['\x01', '\x1b[0m', '\x7f', '\f', 'plain words', 'long '.repeat(30), 'x'.repeat(170)],
];
