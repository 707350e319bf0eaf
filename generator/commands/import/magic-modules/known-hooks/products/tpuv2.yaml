- closes: [ diff_suppress_func:tpuServiceAccountAddedScopesSuppress, constants:tpu_vm, custom_diff:acceleratorTypeCustomizeDiff ]
  resource:
    requests:
      create:
        body: 'has(body.acceleratorType) || has(body.acceleratorConfig) ? body : body.merge({"acceleratorType": "v2-8"})'
  fields:
    serviceAccount.scope:
      same_when: self.filter(s, !s.endsWith("/auth/pubsub")) == oldSelf.filter(s, !s.endsWith("/auth/pubsub"))
  pins:
    templates/terraform/constants/tpu_vm.go.tmpl: 77cec17f812d
