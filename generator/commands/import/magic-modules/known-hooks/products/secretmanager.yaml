- resources: [ Secret ]
  closes: [ constants:secret_manager_secret, pre_update:secret_manager_secret, custom_diff:secretManagerSecretAutoCustomizeDiff ]
  does: The keys of a replication change in place, but not its kind or places. An update holds only what has changed, so never both ttl and expireTime.
  fields:
    replication:
      immutable: null
      replace_when: self.userManaged.replicas.map(r, r.location) != oldSelf.userManaged.replicas.map(r, r.location)
    replication.auto: { immutable: null }
    replication.userManaged: { immutable: null }
    replication.userManaged.replicas: { immutable: null }
  pins:
    templates/terraform/constants/secret_manager_secret.go.tmpl: 964a03eb5aab
    templates/terraform/pre_update/secret_manager_secret.go.tmpl: c6a430f42ee4
