// Seeded, well-typed expressions and their variables, drawn towards where languages differ.
import fc from 'fast-check';
import { checkExpression } from '../../../generator/compiler/expressions/check.js';
import { BOOL, DOUBLE, INT, listOf, mapOf, STRING } from '../../../generator/compiler/expressions/index.js';
import { wholeNumber } from '../../../generator/core/index.js';

const words = (text) => text.trim().split(/\s+/);

const INTS =
  words(`0 0 1 1 2 2 3 4 -1 -1 -2 7 -7 10 3600 2147483648 3037000500 9007199254740993 -9007199254740993
  4611686018427387904 9223372036854775807 9223372036854775806 -9223372036854775807 -9223372036854775808`);
const DOUBLES =
  words(`0.0 1.0 -1.0 0.1 0.2 .5 -1.9 2.5 3.0 1e-5 0.0001 999999.5 1e6 123456789.0 1e15 1e21 1e308 5e-324
  9007199254740993.0 9223372036854775807.0 -9223372036854775808.0 1e19`);
const CHARACTERS = [
  ...'aaabbABkKsSz019_-,. $&\\"\'\n\r\t\v\x1f\x85\xa0éÉßſİıσςΣ٣\u0301\u2028\u212a\ufeff～😀𐐀𐐨',
];
const NUMERALS = [
  ...INTS,
  ...DOUBLES,
  ...words(
    '+5 007 -0 -0.0 1. 1e 1E3 1e999 1e-999 9223372036854775808 ٣ NaN nan +nan inf -Inf Infinity infinit . - true True tRUE t F',
  ),
  ...['', ' 1', '1\n'],
];
const ATOMS =
  words(String.raw`a b k K s S é É ß σ İ 😀 𐐀 0 - , . . \. \- \$ \d \D \w \W \s \S \n \v \x41 \x{1F600} \101 \Q$.\E
  [ab] [^a] [a-z] [^\n] [\d-] [^\W_] [\S] []a] [^]] [a\]] [é-ü] [😀-😏] [[:alpha:]] [[:^space:]] [[:upper:]0] [^[:lower:]] [$&] [k] [,-.] { } ] a{,2}`);
const MARKS = words(String.raw`^ $ ^ $ \b \B \A \z (?i) (?s) (?m) (?-i)`);
const REPEATS = ['', '', '', '', ...words('* + ? *? +? {2} {0,1} {1,}')];

/** By the letter that stands for a type in the forms: int, double, string, bool, lists of ints and strings, map. */
const TYPES = { I: INT, D: DOUBLE, S: STRING, B: BOOL, L: listOf(INT), T: listOf(STRING), M: mapOf(INT) };
const RELATIONS = words('== != < <= > >=');

// `#X` is any expression of that type; `#X:Y` is one that may also use `x`, of type Y. #P is a pattern, #N a numeral.
// A map's order is not fixed in CEL, so no form shows it.
const FORMS = {
  I: [
    ...words('+ - * / % / %').map((operator) => `(#I ${operator} #I)`),
    ...words('(-(#I)) size(#S) #L.size() size(#T) size(#M) int(#D) int(#N) int(#I) #L[#K] #M[#S] #M.a'),
  ],
  D: [
    ...words('+ - * / /').map((operator) => `(#D ${operator} #D)`),
    ...words('(-(#D)) double(#I) double(#N) (0.0/0.0)'),
  ],
  S: words(`(#S+#S) string(#I) string(#D) string(#B) #S.lowerAscii() #S.upperAscii() #S.trim() #S.substring(#K)
    #S.substring(#K,#K) #S.replace(#C,#S) #S.replace(#C,#S,#K) #S.replace(#S,#C,#I) #T.join() #T.join(#S) #T[#K]`),
  B: [
    ...[...'IDSB'].flatMap((type) => RELATIONS.map((relation) => `(#${type} ${relation} #${type})`)),
    ...['(#I in #L)', '(#S in #T)', '(#S in #M)', '(#D in [#D, #D])', '(#I < #D)', '(#D >= #I)'],
    ...words(`(#B&&#B) (#B||#B) (#B&&#B||#B) (#B||#B&&#B) (!#B) (#L==#L) (#T!=#T) (#M==#M) has(#M.a) bool(#N)
      #S.startsWith(#C) #S.endsWith(#C) #S.contains(#C) #S.matches(#P) matches(#S,#P) #L.all(x,#B:I) #L.exists(x,#B:I)
      #L.exists_one(x,#B:I) #T.exists(x,#B:S) #M.all(x,#B:S) #M.exists(x,#B:S) #M.exists_one(x,#B:S)`),
  ],
  L: words('[#I] [#I,#I,#I] (#L+#L) #L.filter(x,#B:I) #L.map(x,#I:I) #T.map(x,#I:S) #L.map(x,#B:I,#I:I)'),
  T: words('[#S,#S] (#T+#T) #S.split(#C) #S.split(#C,#K) #S.split(#S,#I) #T.filter(x,#B:S) #L.map(x,#S:I)'),
  M: words('{"a":#I} {"a":#I,"😀":#I,"":#I} {#S:#I}'),
};

export const SCOPE = {
  variables: Object.fromEntries(Object.entries(TYPES).map(([letter, type]) => [letter.toLowerCase(), type])),
};

function draw(random) {
  const below = (count) => random(fc.nat, count - 1);
  const pick = (items) => items[below(items.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);
  const text = (most = 5) => some(most, () => pick(CHARACTERS)).join('');

  function pattern(depth) {
    const group = () => `${pick(words('( (?: (?i: (?s: (?m: (?U:'))}${pattern(depth - 1)})`;
    const piece = () =>
      below(4) ? (depth && !below(4) ? group() : pick(ATOMS)) + pick(REPEATS) : pick(MARKS);
    const sequence = () => [piece(), ...some(2, piece)].join('');
    return below(5) ? sequence() : `${sequence()}|${sequence()}`;
  }

  const literals = {
    I: () => `(${pick(INTS)})`,
    D: () => `(${pick(DOUBLES)})`,
    S: () => JSON.stringify(text()),
    B: () => pick(['true', 'false']),
    K: () => String(below(5) - 1),
    C: () => JSON.stringify(text(1)),
    N: () => JSON.stringify(pick(NUMERALS)),
    P: () => JSON.stringify(pick(['', '', '(?i)']) + pattern(2)),
  };

  const fill = (form, depth, local) =>
    form.replace(/#(\w)(?::([IS]))?/g, (_, type, inner) => expression(type, depth, inner ?? local));

  function expression(type, depth, local) {
    if (!FORMS[type]) return literals[type]();
    if (depth > 0 && below(6))
      return fill(below(12) ? pick(FORMS[type]) : `(#B ? #${type} : #${type})`, depth - 1, local);
    if (type === local && below(3)) return 'x';
    return literals[type] && below(2) ? literals[type]() : type.toLowerCase();
  }

  const int = () => wholeNumber(pick(INTS));
  const variables = {
    i: int(),
    d: Number(pick(DOUBLES)),
    s: text(),
    b: Boolean(below(2)),
    l: some(3, int),
    t: some(3, () => text()),
    m: Object.fromEntries(some(3, () => [pick(['a', 'a', '', text()]), int()])),
  };
  // One pattern meets many texts, since most texts fail most patterns.
  const texts = () => JSON.stringify(Array.from({ length: 24 }, () => text(3)));
  const type = pick([...'IIDSSBBBLTMPPP']);
  const source =
    type === 'P' ? `${texts()}.filter(x, x.matches(${literals.P()}))` : fill(pick(FORMS[type]), below(4));
  // As text, a double keeps what JSON would lose.
  return { source: type === 'D' ? `string(${source})` : source, variables };
}

export const randomCases = (seed, numRuns) =>
  fc
    .sample(fc.gen().map(draw), { seed, numRuns, unbiased: true })
    .map((each) => ({ ...each, expression: checkExpression(each.source, SCOPE) }));
