// The product that an OpenAPI document describes: where it is served, and how to sign in.
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import { pascalCase } from '../../../compiler/model/names.js';
import type { OpenApiDocument, SecurityScheme } from '../../../formats/openapi/index.js';
import { comment } from '../../../formats/yaml/write.js';
import type { Api } from '../draft/destination.js';
import { guess } from '../guess.js';

type Auth = NonNullable<ApiDefinition['auth']>;

const FILLER =
  /^the\b|\(.*?\)|\b((rest(ful)?|http|web|public|open) ?)?(api|swagger|rest|spec(ification)?|documentation|reference|v\d+(\.\d+)*|\d+(\.\d+)+)s?\b/gi;
/** This name is reserved never to resolve, so no credential goes anywhere until an endpoint is set. */
const NOWHERE = 'https://server.invalid';

function keyAuth({ name = '', in: place, description }: SecurityScheme): Auth | undefined {
  if (place === 'query' && /^\S+$/.test(name)) return { type: 'api_key', query: name };
  if (place !== 'header' || !/^[\w.-]+$/.test(name)) return undefined;
  const [, before, quoted] =
    /\b(bearer)\b|(?:\b(?:prepend|prefix)[^."'`]{0,40}["'`]|authorization: |["'`](?=\w+ [<{[]))(\w+)[ "'`]/i.exec(
      description,
    ) ?? [];
  const word = /^authorization$/i.test(name) ? (before ?? quoted) : undefined;
  if (word?.toLowerCase() === 'bearer') return { type: 'bearer' };
  return { type: 'api_key', header: name, prefix: word && `${word} ` };
}

function authOf(scheme: SecurityScheme): Auth | undefined {
  const { type, tokenUrl } = scheme;
  if (type === 'apiKey') return keyAuth(scheme);
  if (type === 'oauth2' && tokenUrl && /^\S+$/.test(tokenUrl)) return { type, token_url: tokenUrl };
  if (type === 'bearer' || type === 'oauth2' || type === 'openIdConnect') return { type: 'bearer' };
  return type === 'basic' ? { type } : undefined;
}

/** A token in a header suits a tool best. A key in the query ends up in logs, and other headers are no credentials. */
function rankOf({ type, header, query }: Auth, scheme: SecurityScheme): number {
  if (/\bdeprecated\b/i.test(scheme.description)) return 6;
  if (type === 'api_key' && !/auth|token|key|secret/i.test(header ?? query ?? '')) return 5;
  if (query) return 4;
  if (type === 'basic') return 3;
  if (type === 'oauth2') return 1;
  return scheme.type === 'oauth2' || scheme.type === 'openIdConnect' ? 2 : 0;
}

function addAuth(definition: ApiDefinition, { securitySchemes, mentionsSignIn }: OpenApiDocument): void {
  const [best] = securitySchemes
    .flatMap((scheme) => {
      const auth = authOf(scheme);
      return auth ? { auth, scheme, rank: rankOf(auth, scheme) } : [];
    })
    .sort((a, b) => a.rank - b.rank);
  if (!best)
    guess(
      definition,
      'auth',
      { type: mentionsSignIn ? 'bearer' : 'none' },
      'the document names no way to sign in that modsmith has. The types are bearer, basic, api_key, oauth2 and none.',
    );
  else if (securitySchemes.length > 1)
    guess(
      definition,
      'auth',
      best.auth,
      `of the document's ${securitySchemes.length} ways to sign in, this one suits a tool best.`,
    );
  else if (best.auth.prefix ?? (best.auth.type === 'bearer' && best.scheme.type !== 'bearer'))
    guess(definition, 'auth', best.auth, "the document's description of the credential suggests this.");
  else definition.auth = best.auth;
}

export interface ProductChoices {
  /** Where a new product is served, in place of what the document says. */
  baseUrl?: string;
  /** How a new product signs in, likewise. */
  auth?: 'bearer' | 'basic' | 'none';
}

export function apiOf(document: OpenApiDocument, choices: ProductChoices): Api {
  const title = document.title
    .replace(FILLER, '')
    .replace(/[\s(),:-]+/g, ' ')
    .trim()
    .slice(0, 60);
  const folder =
    title
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^a-z\d]|^[^a-z]+/g, '') || 'api';
  const server = choices.baseUrl ?? document.server.replace(/^\/\//, 'https://');
  const isWhole = /^https?:\/\/[^/{}]+(\/[^{}]*)?$/.test(server);
  const path = server.replace(/^\w+:\/\/[^/]*|^\{[^/]*|^\.(?=\/|$)/, '').replace(/^(?=[^/])/, '/');
  const baseUrl = (isWhole ? server : NOWHERE + (path.includes('{') ? '' : path)).replace(/\/*$/, '/');
  const define: Api['define'] = (id) => {
    const version: ApiDefinition['versions'][number] = { name: 'ga', base_url: baseUrl };
    if (!isWhole)
      comment(
        version,
        'Guess: the document names no host. Write yours here, or have users set the endpoint.',
      );
    const definition: ReturnType<Api['define']> = {
      name: pascalCase(id),
      display_name: title || undefined,
      conventions: 'rest',
      versions: [version],
      auth: choices.auth && { type: choices.auth },
      resources: [],
    };
    if (!choices.auth) addAuth(definition, document);
    return definition;
  };
  // A product's own server need not be the document's.
  const versionIn: Api['versionIn'] = ({ versions, conventions }, isNamed) =>
    versions.find(({ base_url }) => isWhole && base_url === baseUrl) ??
    (isNamed && conventions === 'rest' ? versions[0] : undefined);
  return { folder, baseUrl, define, versionIn };
}
