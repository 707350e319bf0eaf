# yaml-language-server: $schema=../docs/schemas/provider.schema.json
# A placeholder, so that `modsmith package` works in a checkout. Write your own URL before you publish.
repository: https://example.com/modsmith
