import { Type } from '@sinclair/typebox';
import { choice, matching, record } from './builders.js';

export const OWN_CREDENTIALS = ['api_key', 'bearer', 'basic', 'oauth2', 'none'] as const;

export const authPlaces = {
  header: matching("^[A-Za-z0-9!#$%&'*+.^_`|~-]+$", 'For `api_key`: the header that carries the key.'),
  prefix: matching(
    '^[!-~][ -~]*$',
    "For `api_key`: text that goes before the key in the header, such as `'token '`.",
  ),
  query: matching('^\\S+$', 'For `api_key`: the query parameter that carries the key, in place of a header.'),
};

export const authSchema = Type.Optional(
  record(
    "How requests are [authenticated](authentication.md). Without it, `conventions: rest` sends no credential, and `conventions: google` sends Google's, but only to `googleapis.com` or to an endpoint that the user set.",
    {
      type: choice(
        [...OWN_CREDENTIALS, 'google'],
        "The kind of credential. `oauth2` is the client credentials grant. `google` sends Google's credentials to this API's host, even outside `googleapis.com`.",
      ),
      ...authPlaces,
      token_url: matching(
        '^\\S+$',
        'For `oauth2`: where tokens are issued. A relative URL is resolved against the endpoint, and so moves with it.',
      ),
    },
  ),
);
