# yaml-language-server: $schema=../schemas/provider.schema.json
version: 0.1.0
license: Apache-2.0
# Write your repository's URL here before you publish.
repository: https://example.com/your/repository

# The packages' names. Choose your own before the first release, since a later change breaks every user.
# terraform: { prefix: acme, source: acme/acme }
# pulumi: { name: acme, npm_name: '@acme/cloud' }
# ansible: { namespace: acme, name: cloud }
