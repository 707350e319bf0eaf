// Finding and reading the files of a root.
import type { Catalogue } from '../entry.js';

export const FILES = {
  'ambiguous-file': {
    message: 'Both <first> and <second> exist',
    cause: 'A file is there as `.yaml` and as `.yml`, and only one can be read.',
    example: { 'products/shop/api.yml': 'name: Shop' },
    remedy: 'Keep one of the two.',
  },
  'missing-file': {
    message: '<file> does not exist',
    variants: {
      import: 'This folder has no product.yaml, nor an older api.yaml',
      product: 'products/<id> has no api.yaml',
      unconverted: [
        'products/<id> has no api.yaml',
        'This looks like a Magic Modules product; convert it with `modsmith import magic-modules DIR`.',
      ],
    },
    cause: 'A file that is needed is not there. Each folder in `products/` needs an `api.yaml`.',
    example: { 'products/depot/notes.txt': 'To do.' },
    remedy: 'Add the file, or correct its name.',
  },
  'unreadable-file': {
    message: '<file> cannot be read (<reason>)',
    variants: { kind: '<file> is not a file' },
    cause: 'The path is a folder, or the system refused to read it.',
    example: { run: 'mkdir products/provider.yaml && modsmith validate' },
    remedy: 'Make it an ordinary file that you may read.',
  },
  'outside-root': {
    message: '<file> is outside the root',
    variants: {
      write: '<file> is reached through a link that is broken or leads out of the root',
      link: '<file> is a link that leads out of the root',
    },
    cause: 'A path or a link leads out of the root. A pull request can add either, so neither is followed.',
    example: {
      'overrides/shop/terraform.yaml':
        'resources:\n  Widget:\n    encoder: { file: ../../../shared.go, function: Encode }',
    },
    remedy: 'Copy the file into the root.',
  },
  'guide-left-out': {
    severity: 'warning',
    message: '<file> reaches no package',
    cause:
      'A guide is `guides/NAME.md`, or `guides/TARGET/NAME.md` for one package. Other files are not copied.',
    example: { 'guides/terrafrom/start.md': '# Getting started' },
    remedy: 'Rename or move the file. Link to a picture by its URL.',
  },
  'invalid-encoding': {
    message: 'This line is not <encoding> text',
    cause:
      'Files are read as UTF-8, or as UTF-16 if they start with its byte order mark. To guess at another encoding could change your text.',
    example: { run: "printf '# Z\\374rich\\n' >> products/shop/api.yaml && modsmith validate" },
    remedy: 'Save the file as UTF-8.',
  },
  'too-large': {
    message: '<file> is larger than <mebibytes> MiB',
    variants: {
      types: 'With its types expanded, the product has more than <limit>',
      growth: '<what> would add more than <limit>',
      document: 'The document has more than <limit>',
      name: 'A name or path may have at most <limit> characters',
      nesting: 'The file is nested too deeply: <reason>',
      values: 'By here, the file has more than <limit> values',
      lines: 'The file has more than <limit> lines',
      aliases: 'With its aliases expanded, this has more than <limit>',
    },
    cause:
      'The input passes one of the limits that keep time and memory bounded. docs/how-to/definitions.md and docs/how-to/openapi.md list them.',
    example: { run: 'head -c 9000000 /dev/zero > products/provider.yaml && modsmith validate' },
    remedy: 'Split it, or look for an alias or a type that is repeated by mistake.',
  },
  'misplaced-file': {
    severity: 'warning',
    message: ['Nothing reads <file>', 'It belongs at <home>.'],
    variants: {
      template: ['<file> replaces no template', 'Did you mean <home>?'],
      unknown: ['<file> replaces no template', "Give it the path that it has in modsmith's own templates/."],
    },
    cause:
      'The file looks like a definition, an override, settings or a template, but its place or its name is not one that is read, so nothing in it applies.',
    example: { 'products/shop/terraform.yaml': 'name: Store' },
    remedy: 'Move it to where the warning says. To keep it where it is, start its name with a dot.',
  },
  'misnamed-file': {
    message: ['The resource <name> is in a file of another name', 'It belongs at <home>.'],
    cause: "A resource's own file is named after the resource, letter for letter.",
    example: {
      'products/shop/gadget.yaml':
        'name: Gadget\nbase_url: gadgets\nproperties: [{ name: name, type: String }]',
    },
    remedy: 'Rename the file or the resource.',
  },
  'fixed-file': {
    message:
      "A root may replace only .hbs templates: a copy of any other file would undo every later fix to modsmith's own",
    variants: { suffix: ['A root may replace only .hbs templates', 'Rename it to <file>.hbs.'] },
    cause:
      'The runtimes must match the declarations that this version generates, so they always come from modsmith itself.',
    example: { 'templates/ansible/runtime/client.py': 'ATTEMPTS = 1' },
    remedy: 'Delete the file. To change behaviour, use a key of the definition or a hook.',
  },
  'unknown-product': {
    message: 'There is no products/<id>',
    cause: 'An override folder or a mapping names a product that the root does not have.',
    example: { 'overrides/shpo/terraform.yaml': 'name: Store' },
    remedy: "Use the name of the product's folder.",
  },
  'unknown-target': {
    message: 'There is no target "<name>"',
    cause:
      'An override file is named after no target, so nothing would read it; or an acknowledged break names none.',
    example: { 'overrides/shop/teraform.yaml': 'name: Store' },
    remedy: 'Correct the name.',
  },
  'own-target': {
    message: 'The target <name> could not <work>: <reason>',
    variants: {
      name: [
        'A target cannot be called <name>',
        'Use lower-case letters and digits, and no name that provider.yaml or overrides already have.',
      ],
      clash: 'The target <name> gives <path> twice',
    },
    cause:
      'A module under `targets` in `provider.yaml` is not installed, fails, or gives what cannot be written.',
    example: { 'products/provider.yaml': 'targets: { catalogue: not-installed }' },
    remedy: 'Install the package where the root can import it, or correct the module.',
  },
  'template-error': {
    message: 'The template fails: <reason>',
    cause: "One of the root's templates is not valid Handlebars, or uses a name that its view does not have.",
    example: { 'templates/terraform/README.md.hbs': '{{nothing}}', run: 'modsmith generate' },
    remedy: 'Compare it with the packaged template of the same name, which shows the names that it may use.',
  },
  'invalid-output': {
    message: '<file> would not be valid code: <reason>',
    cause:
      "A template gives text that the formatter of its language cannot parse. If the root has no templates, this is modsmith's fault.",
    example: {
      'templates/pulumi/package/index.ts.hbs': 'export {',
      run: 'modsmith generate --target pulumi',
    },
    remedy: "Correct the root's template, or report the definition that causes this.",
  },
} as const satisfies Catalogue;
