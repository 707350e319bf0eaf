- closes:
    - diff_suppress_func:emptyMavenConfigDiffSuppress
    - diff_suppress_func:upstreamPoliciesDiffSuppress
    - set_hash_func:mapHashID
    - custom_flatten:artifactregistry_rr_disable_upstream_validation
    - constants:artifact_registry_repository
    - pre_update:artifact_registry_repository_update
  differs: A change to a remote repository's user name or password names both in the mask.
  fields:
    mavenConfig: { allow_empty_object: null }
    virtualRepositoryConfig.upstreamPolicies:
      same_when: self.all(a, oldSelf.exists(b, a == b)) && oldSelf.all(b, self.exists(a, a == b))
    remoteRepositoryConfig:
      immutable: null
      update_mask_fields:
        - remoteRepositoryConfig.upstreamCredentials.usernamePasswordCredentials.username
        - remoteRepositoryConfig.upstreamCredentials.usernamePasswordCredentials.passwordSecretVersion
    remoteRepositoryConfig.disableUpstreamValidation: { ignore_read: true }
  pins:
    templates/terraform/constants/artifact_registry_repository.go.tmpl: 9290e66f5c4e
    templates/terraform/custom_flatten/artifactregistry_rr_disable_upstream_validation.go.tmpl: 4d7f769bace2
    templates/terraform/update_encoder/artifact_registry_repository_update.go.tmpl: 54d768064f35

- closes: [ custom_expand:duration_to_seconds ]
  field:
    compare: null
    expand: >-
      string(int(self.substring(0, self.size() - 1)) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[self.substring(self.size() - 1)]) + "s"
    same_when: >-
      [[self, oldSelf].map(d, int(d.substring(0, d.size() - 1)) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[d.substring(d.size() - 1)])]
        .all(both, both[0] == both[1])
  pins:
    templates/terraform/custom_expand/duration_to_seconds.go.tmpl: c9f785019d6b
