// Expressions that cannot be compiled. docs/reference/expressions.md describes the language.
import type { Catalogue } from '../entry.js';

const rule = (assertion: string) => ({
  resource: `rules:\n  - name: plain\n    message: No.\n    assert: ${assertion}`,
});

const FOLDED = 'Write `>-` after the key, and the expression on the next line.';

export const EXPRESSIONS = {
  'expression-syntax': {
    message: 'Not a valid expression: <reason>',
    variants: {
      grouping: ['It is not clear which comparison comes first', 'Put one of them in parentheses.'],
      call: ['<name> is written as <usage>', 'Correct its arguments.'],
      range: ['<digits> does not fit in an int, which has 64 bits', 'For a double, add `.0`.'],
      repeat: ['This key is repeated', 'Remove one of the two.'],
      pattern: ['Not a valid pattern: <reason>', 'Patterns are RE2. In r"..." a backslash needs no escape.'],
      version: ['"<version>" is not a version', 'Give numbers with dots between, such as "1.22".'],
    },
    cause: 'The text is not CEL.',
    example: rule('self.colour = "red"'),
    remedy: 'Check the brackets, quotes and operators at this place.',
  },
  'expression-yaml': {
    message: ['YAML does not read this expression as it is written: <trap>', FOLDED],
    variants: {
      comment: [
        'YAML joins these lines, so this comment swallows what follows it',
        'Write `|-` after the key, which keeps the lines apart.',
      ],
    },
    cause: 'YAML reads a value first, and gives its own meaning to `!`, `: `, ` #`, quotes and brackets.',
    example: rule('! has(self.colour)'),
    remedy: FOLDED,
  },
  'expression-name': {
    message: 'There is no <what> "<name>" here',
    variants: { value: '<subject> can never be "<value>"' },
    cause: 'An expression uses the names of the definition, and the variables that its key has.',
    example: rule('self.color != "red"'),
    remedy: 'Correct the name.',
  },
  'expression-type': {
    message: '<name> cannot take <given>',
    variants: {
      result: 'This gives <given>, but must give <wanted>',
      branches: 'One branch gives <then>, and the other <otherwise>',
    },
    cause: 'CEL converts nothing by itself, not even an int to a double.',
    example: rule('self.colour > 3'),
    remedy: 'Convert with int(), double(), string() or bool().',
  },
  'unsupported-expression': {
    message: "<feature> is not in modsmith's subset of CEL",
    variants: {
      limit: ['This expression has more than <limit>', 'Split it into several, or use a hook.'],
    },
    cause: 'Only what can mean the same in Go, TypeScript and Python is compiled.',
    example: rule('duration(self.colour) > duration("1s")'),
    remedy: 'docs/reference/expressions.md lists what there is. For anything else, use a hook.',
  },
  'expression-case': {
    message: 'This case <outcome>, but expects <expected>',
    variants: {
      empty: ['This case must expect one thing', 'Give it either `result` or `error: true`.'],
      value: ['In this case, "<variable>" is not of type <type>', 'Correct the value.'],
    },
    cause: "An expression's `cases` are run whenever the definition is loaded.",
    example: rule(
      `\n      expression: self.colour != "red"\n      cases: [{ self: { colour: red }, result: true }]`,
    ),
    remedy: 'Correct the expression or the case.',
  },
} as const satisfies Catalogue;
