import { expect, test } from 'vitest';
import { redact } from '../../../templates/pulumi/runtime/plugin/redaction.js';
import { secret } from '../../../templates/pulumi/runtime/plugin/secrets.js';
import { StateFormat } from '../../../templates/pulumi/runtime/plugin/state.js';
import { specOf } from '../../support/vectors.js';

const { fields } = specOf('derived secrets', {
  properties: [
    { name: 'user', type: 'String' },
    { name: 'word', type: 'String', expand: 'self.upperAscii()' },
    { name: 'login', type: 'String', default_from: 'self.word.replace("-", ".")' },
    { name: 'greeting', type: 'String', default_from: '"hello " + self.user' },
    { name: 'pin', type: 'Integer', sensitive: true, expand: 'self * 3', flatten: 'self / 3' },
    { name: 'nextPin', type: 'Integer', default_from: 'self.pin + 1' },
  ],
});
const format = new StateFormat(fields, []);
const inputs = { user: 'ann', word: secret('open-sesame'), pin: 111111 };

test('a default is a secret output if it reads a secret, and only then', () => {
  const state = { login: 'open.sesame', greeting: 'hello ann', nextPin: 111112 };
  expect(format.outputsOf({ state }, inputs)).toMatchObject({
    login: secret('open.sesame'),
    greeting: 'hello ann',
    nextPin: secret(111112),
  });
});

test("a server's message cannot quote what an expression made of a secret", () => {
  const message = 'refused OPEN-SESAME, open.sesame, 333333 and 111112 for hello ann';
  expect(redact(message, [format.forRedaction(inputs)])).toBe(
    'refused [secret], [secret], [secret] and [secret] for hello ann',
  );
});
