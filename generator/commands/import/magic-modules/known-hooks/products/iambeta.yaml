- closes: [ validation:ValidateWorkloadIdentityPoolId, constants:iam_workload_identity_pool ]
  field:
    validation: { regex: '^[0-9a-z-]{4,32}(\.svc\.id\.goog)?$' }
  resource:
    rules: [ { name: reserved_id, assert: '!self.workloadIdentityPoolId.startsWith("gcp-")', message: &reserved Ids that start with gcp- are reserved. } ]
  pins:
    templates/terraform/constants/iam_workload_identity_pool.go.tmpl: 690e30b36336

- closes: [ validation:ValidateWorkloadIdentityPoolManagedIdentityId, constants:iam_workload_identity_pool_managed_identity ]
  field: &label
    validation: { regex: '^[0-9a-z][0-9a-z-]{0,61}[0-9a-z]$' }
  resource:
    rules: [ { name: reserved_id, assert: '!self.workload_identity_pool_managed_identity_id.startsWith("gcp-")', message: *reserved } ]
  pins:
    templates/terraform/constants/iam_workload_identity_pool_managed_identity.go.tmpl: a8c1c1ffa8e7

- closes: [ validation:ValidateWorkloadIdentityPoolNamespaceId, constants:iam_workload_identity_pool_namespace ]
  field: *label
  resource:
    rules: [ { name: reserved_id, assert: '!self.workload_identity_pool_namespace_id.startsWith("gcp-")', message: *reserved } ]
  pins:
    templates/terraform/constants/iam_workload_identity_pool_namespace.go.tmpl: e58176e6d875

- closes: [ validation:ValidateWorkloadIdentityPoolProviderId, diff_suppress_func:jwksJsonDiffSuppress, constants:iam_workload_identity_pool_provider ]
  fields:
    workloadIdentityPoolProviderId:
      validation: { regex: '^[0-9a-z-]{4,32}$' }
    oidc.jwksJson: { compare: json }
  resource:
    rules: [ { name: reserved_id, assert: '!self.workloadIdentityPoolProviderId.startsWith("gcp-")', message: *reserved } ]
  pins:
    templates/terraform/constants/iam_workload_identity_pool_provider.go.tmpl: c34a96eb9ec6

- closes: [ pre_create:iam_workload_identity_pool, post_create:iam_workload_identity_pool, post_read:iam_workload_identity_pool ]
  fields:
    attestationRules: { update_only: true }
  resource:
    calls:
      - after: [ read ]
        url: projects/{{project}}/locations/global/workloadIdentityPools/{{workloadIdentityPoolId}}:listAttestationRules
  pins:
    templates/terraform/pre_create/iam_workload_identity_pool.go.tmpl: f4bc603d5167
    templates/terraform/post_create/iam_workload_identity_pool.go.tmpl: a3d3a410c59b
    templates/terraform/post_read/iam_workload_identity_pool.go.tmpl: 292bec2f460e

- closes:
    - pre_create:iam_workload_identity_pool_managed_identity
    - post_create:iam_workload_identity_pool_managed_identity
    - post_read:iam_workload_identity_pool_managed_identity
  fields:
    attestationRules: { update_only: true }
  resource:
    calls:
      - after: [ read ]
        url: projects/{{project}}/locations/global/workloadIdentityPools/{{workload_identity_pool_id}}/namespaces/{{workload_identity_pool_namespace_id}}/managedIdentities/{{workload_identity_pool_managed_identity_id}}:listAttestationRules
  pins:
    templates/terraform/pre_create/iam_workload_identity_pool_managed_identity.go.tmpl: f4bc603d5167
    templates/terraform/post_create/iam_workload_identity_pool_managed_identity.go.tmpl: 739dfec96e48
    templates/terraform/post_read/iam_workload_identity_pool_managed_identity.go.tmpl: 957ce42f0181
