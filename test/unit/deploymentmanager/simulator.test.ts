import { describe, expect, it } from 'vitest';
import { evaluate } from '../../../generator/targets/deploymentmanager/verify/expression.js';
import {
  inDependencyOrder,
  inlineOutputs,
  resolveReferences,
} from '../../../generator/targets/deploymentmanager/verify/references.js';

describe('expressions', () => {
  const root = {
    project: 'p',
    a: { 'b-c': [1, 2] },
    list: [
      { type: 'x', ok: 1 },
      { type: 'y', ok: 2 },
    ],
    n: 2,
  };

  it.each([
    ['$.project', 'p'],
    ['$.a["b-c"][1]', 2],
    ['$.missing.deeper', undefined],
    ['$.concat("a/", $.project, "\\"")\n', 'a/p"'],
    ['concat("(", $.n)', '(2'],
    ['$.concat("a/", $.missing)', undefined],
    ['$.ifNull($.missing, $.project)', 'p'],
    ['$.joinKeys($.list[0])', 'type,ok'],
    ['$.concat("Bearer ", $.googleOauth2AccessToken())', 'Bearer t'],
    ['$.list[?(@.type == "y")].ok', 2],
    ['$.list[?(@.type == "z" || @.ok == $.n && @.type != "x")].type', 'y'],
    ['$[?(@.n == 2)].project', 'p'],
    ['$[?(@.gone == @.absent)].project', undefined],
  ])('evaluates %s', (expression, expected) => {
    expect(evaluate(expression, { root, token: 't' })).toEqual(expected);
  });

  it.each(['', '$.', '$.shout("a")', '$.concat("a" "b")', '$.list[?(@.a', '$.a b'])(
    'refuses "%s"',
    (expression) => {
      expect(() => evaluate(expression, { root, token: 't' })).toThrow('in the expression');
    },
  );
});

describe('references', () => {
  const resource = (name, value, dependsOn) => ({
    name,
    type: 't',
    properties: { value },
    metadata: { dependsOn },
  });

  it("goes through a template's outputs to the resource of the same name", () => {
    const outputs = {
      web: { name: '$(ref.web.metadata.name)', metadata: 'wrong', urls: '$(ref.web.status.urls)' },
      outer: { all: '$(ref.web.urls)' },
    };
    expect(inlineOutputs(['$(ref.web.name)', 'at $(ref.outer.all[0])', '$(ref.web.uid)'], outputs)).toEqual([
      '$(ref.web.metadata.name)',
      'at $(ref.web.status.urls[0])',
      '$(ref.web.uid)',
    ]);
  });

  it('keeps the type of a whole reference, and does not look at what it put in', () => {
    const state = () => ({ ports: [80], sign: '$' });
    expect(
      resolveReferences(['$(ref.a.ports[0])', ':$(ref.a.ports[0])', '$(ref.a.sign)(ref.a.sign)'], state),
    ).toEqual([80, ':80', '$(ref.a.sign)']);
    expect(() => resolveReferences('$(ref.a.host)', state)).toThrow('$(ref.a.host) refers to nothing');
  });

  it('orders resources, and names cycles and strangers', () => {
    const ordered = inDependencyOrder([
      resource('a', '$(ref.b.x)'),
      resource('b', 1, ['c']),
      resource('c', 1),
    ]);
    expect(ordered.map(({ name }) => name)).toEqual(['c', 'b', 'a']);
    expect(() => inDependencyOrder([resource('a', '$(ref.b.x)'), resource('b', 1, ['a'])])).toThrow(
      'a -> b -> a',
    );
    expect(() => inDependencyOrder([resource('a', '$(ref.z.x)')])).toThrow('a depends on z');
  });
});
