- resources: [ RegionPerInstanceConfig ]
  closes: [ encoder:compute_per_instance_config, update_encoder:compute_per_instance_config ]
  resource:
    requests:
      create:
        body: '{"instances": [body]}'
      update:
        body: '{"perInstanceConfigs": [body]}'
  pins:
    templates/terraform/encoders/compute_per_instance_config.go.tmpl: 923b9b1d39f4
    templates/terraform/update_encoder/compute_per_instance_config.go.tmpl: 3f91108ae0be

- resources: [ PerInstanceConfig ]
  closes: [ encoder:compute_per_instance_config, update_encoder:compute_per_instance_config ]
  resource:
    requests:
      create:
        body: '{"instances": [body]}'
      update:
        body: '{"perInstanceConfigs": [body]}'
  pins:
    templates/terraform/encoders/compute_per_instance_config.go.tmpl: 923b9b1d39f4
    templates/terraform/update_encoder/compute_per_instance_config.go.tmpl: 3f91108ae0be

- resources: [ NetworkPeeringRoutesConfig ]
  closes: [ encoder:network_peering_routes_config ]
  resource:
    requests:
      create:
        body: '{"networkPeering": body}'
      update:
        body: '{"networkPeering": body}'
  pins:
    templates/terraform/encoders/network_peering_routes_config.go.tmpl: 4bc9b208a51f

- resources: [ RouterRoutePolicy ]
  closes: [ decoder:unwrap_route_policy_resource ]
  resource:
    requests:
      read:
        reply: 'has(reply.resource) ? reply.resource : reply'
  pins:
    templates/terraform/decoders/unwrap_route_policy_resource.go.tmpl: b49e44a83bc8

- closes: [ error_retry_predicates:transport_tpg.IsPeeringOperationInProgress ]
  resource:
    retry_on:
      - { status: 400, message: peering operation in progress, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

# Labels

- resources: [ Address ]
  closes: [ post_create:labels ]
  resource:
    calls:
      - &labels
        after: [ create ]
        when: has(self.labels)
        url: projects/{{project}}/regions/{{region}}/addresses/{{name}}/setLabels
        body: '{"labels": self.labels, "labelFingerprint": self.labelFingerprint}'
        async: true
  pins:
    templates/terraform/post_create/labels.tmpl: 6feef3ee1f2d
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- resources: [ GlobalAddress ]
  closes: [ post_create:labels, pre_create:compute_global_address ]
  resource:
    requests:
      create: { body: 'self.addressType == "INTERNAL" ? body : body.merge({"networkTier": "PREMIUM", "addressType": null})' }
    calls: [ { <<: *labels, url: 'projects/{{project}}/global/addresses/{{name}}/setLabels' } ]
  pins:
    templates/terraform/post_create/labels.tmpl: 6feef3ee1f2d
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/pre_create/compute_global_address.go.tmpl: 90ede6a6e153

- resources: [ Interconnect ]
  closes: [ post_create:labels, diff_suppress_func:InterconnectTypeDiffSuppress, constants:interconnect ]
  field: { reads_back_as: { DEDICATED: [ IT_PRIVATE ] } }
  resource:
    calls: [ { <<: *labels, url: 'projects/{{project}}/global/interconnects/{{name}}/setLabels' } ]
  pins:
    templates/terraform/post_create/labels.tmpl: 6feef3ee1f2d
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/constants/interconnect.go.tmpl: a071f46bebc1

- resources: [ GlobalForwardingRule ]
  closes: [ post_create:labels, pre_create:compute_global_forwarding_rule ]
  # A private connection takes no scheme. Users say so with empty text, for which the default would be sent.
  fields:
    loadBalancingScheme: { reads_back_as: { EXTERNAL_MANAGED: [ '' ] } }
  resource:
    requests:
      create:
        body: >-
          self.target.contains("/serviceAttachments/") || self.target in ["all-apis", "vpc-sc"] ? body.without(["labels", "loadBalancingScheme"]) : body
    calls: [ { <<: *labels, url: 'projects/{{project}}/global/forwardingRules/{{name}}/setLabels' } ]
  pins:
    templates/terraform/post_create/labels.tmpl: 6feef3ee1f2d
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/pre_create/compute_global_forwarding_rule.go.tmpl: 5a5d39b1ffda

- closes:
    - post_create:interconnect_attachment
    - pre_delete:interconnect_attachment
    - constants:interconnect_attachment
    - custom_flatten:float64_to_int_to_string
    - custom_expand:interconnect_attachment_encryption_mapping
    - custom_expand:interconnect_attachment_application_mapping
    - custom_flatten:interconnect_attachment_application_mapping
  lacks:
    missing: Its appliance mappings are a list for users and a map for the API, and a delete waits until it is provisioned.
    next_step: Give applianceMappings a custom_expand and a custom_flatten hook, and wait in a pre_delete hook.
  pins:
    templates/terraform/post_create/interconnect_attachment.go.tmpl: cc373797a9a6
    templates/terraform/constants/interconnect_attachment.go.tmpl: 47b56770e5a2
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/pre_delete/interconnect_attachment.go.tmpl: 226a1ca2adc9
    templates/terraform/custom_flatten/float64_to_int_to_string.go.tmpl: 84b480721ea2
    templates/terraform/custom_expand/interconnect_attachment_encryption_mapping.tmpl: 79799ef51ce3
    templates/terraform/custom_expand/interconnect_attachment_application_mapping.tmpl: 464f1bdfeaf9
    templates/terraform/custom_flatten/interconnect_attachment_application_mapping.tmpl: 9e9e42ffe6e9

# Links to other resources

- resources: [ Autoscaler ]
  closes: [ custom_expand:compute_full_url ]
  field:
    name_format: link
    name_pattern: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instanceGroupManagers/{{name}}
  differs: &public-host A link is completed with the API's public URL, whatever the endpoint, and a whole URL is sent as it is written.
  pins:
    templates/terraform/custom_expand/compute_full_url.tmpl: b4a2cb016078

- resources: [ TargetInstance ]
  closes: [ custom_expand:self_link_from_name ]
  field:
    name_format: link
    name_pattern: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances/{{name}}
  differs: *public-host
  pins:
    templates/terraform/custom_expand/self_link_from_name.tmpl: 8ebcc5a7f872

- closes: [ custom_expand:reference_to_backend ]
  field:
    name_format: link
    name_pattern: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/backendServices/{{name}}
  differs: A backend's short name is sent as its whole URL, and not as a path. Both name the same service.
  pins:
    templates/terraform/custom_expand/reference_to_backend.tmpl: 4683cd3f2153

- closes: [ diff_suppress_func:AddressIpCollectionDiffSuppress, constants:compute_address ]
  field: { compare: name }
  pins:
    templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43

- closes_any: [ custom_flatten:guard_self_link, custom_flatten:guard_self_link_array ]
  does: Links of the beta and the GA API compare as the same name.
  pins:
    templates/terraform/custom_flatten/guard_self_link.go.tmpl: b7fc8b40507b
    templates/terraform/custom_flatten/guard_self_link_array.go.tmpl: 9b085e01e854

- closes: [ diff_suppress_func:tpgresource.CompareSelfLinkCanonicalPaths ]
  field: { compare: name }
  pins:
    third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d

- closes_any: [ custom_expand:set_to_list ]
  does: Every set is sent as a list.
  pins:
    templates/terraform/custom_expand/set_to_list.tmpl: efd06dce5243

- closes_any:
    - set_hash_func:tpgresource.NestedUrlSetHashFunc
    - set_hash_func:computeRouterNatIPsHash
    - set_hash_func:computeRouterNatRulesHash
    - set_hash_func:computeRouterNatRulesSubnetHash
    - set_hash_func:computeRouterNatSubnetworkHash
    - set_hash_func:computeServiceAttachmentConsumerAcceptListsHash
    - set_hash_func:resourceGoogleComputeBackendServiceBackendHash
    - custom_flatten:nat_rules_ip_set
    - custom_flatten:nat_rules_subnets_set
  does: The items of a set are paired by their fields, and the links in those compare as names.
  pins:
    templates/terraform/constants/backend_service.go.tmpl: 58e15bcaa2bf
    templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43
    third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d
    templates/terraform/constants/router_nat.go.tmpl: 87cc74e26973
    templates/terraform/custom_flatten/nat_rules_ip_set.tmpl: 2c8c1deb59cd
    templates/terraform/custom_flatten/nat_rules_subnets_set.tmpl: bd8e52f2c4c4
    templates/terraform/constants/compute_service_attachment.go.tmpl: c7645f8a3998

- closes: [ diff_suppress_func:compareOptionalSubnet, constants:compute_network_endpoint_group ]
  field: { default_from_api: true }
  pins:
    templates/terraform/constants/compute_network_endpoint_group.go.tmpl: ac0475fa533d

- closes: [ custom_flatten:image_kms_key_name ]
  field: &key-version { same_when: 'oldSelf.split("/cryptoKeyVersions/")[0].endsWith(self)' }
  pins:
    templates/terraform/custom_flatten/image_kms_key_name.go.tmpl: 9db32bab643b

- closes: [ diff_suppress_func:tpgresource.CompareCryptoKeyVersions ]
  field: *key-version
  pins:
    third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4

# Addresses and ports

- resources: [ GlobalForwardingRule ]
  closes: [ diff_suppress_func:InternalIpDiffSuppress ]
  field:
    compare: ip_address
    same_when: >-
      oldSelf.matches(r"^([0-9.]+|[0-9a-fA-F]*:[0-9a-fA-F:.]*)(/[0-9]+)?$") && !self.matches(r"^([0-9.]+|[0-9a-fA-F]*:[0-9a-fA-F:.]*)(/[0-9]+)?$")
  differs: Where the address is given as the name of an Address, state keeps that name and not the number.
  pins:
    templates/terraform/constants/compute_forwarding_rule.go.tmpl: cfa0c1b5b813

- closes: [ diff_suppress_func:PortRangeDiffSuppress ]
  field: { same_when: oldSelf == self + "-" + self }
  pins:
    templates/terraform/constants/compute_forwarding_rule.go.tmpl: cfa0c1b5b813

- closes: [ custom_diff:forwardingRuleCustomizeDiff ]
  lacks:
    missing: It is replaced when its connection has closed, or when global access changes under one load balancing scheme.
    next_step: Replace such a rule by hand, since replace_when sees only the field's own value.
  pins:
    templates/terraform/constants/compute_forwarding_rule.go.tmpl: cfa0c1b5b813

- closes: [ encoder:vpn_tunnel ]
  lacks:
    missing: Without a region, the tunnel goes to the region of its gateway and not to the provider's.
    next_step: Make region required, and give the resource the labels call that Address has.
  pins:
    templates/terraform/encoders/vpn_tunnel.go.tmpl: 9c609115820b

# Firewalls

- resources: [ Firewall ]
  closes: [ set_hash_func:resourceComputeFirewallRuleHash, constants:firewall ]
  fields:
    allow.protocol: { compare: case }
    deny.protocol: { compare: case }
    allow.ports: &any-order { same_when: self.sort() == oldSelf.sort() }
    deny.ports: *any-order
  pins:
    templates/terraform/constants/firewall.tmpl: 7c25fbd4ef66

- closes: [ diff_suppress_func:diffSuppressSourceRanges, set_hash_func:tpgresource.IpAddrSetHashFunc ]
  field: { compare: ip_range, server_default: [ 0.0.0.0/0 ] }
  pins:
    templates/terraform/constants/firewall.tmpl: 7c25fbd4ef66
    third_party/terraform/tpgresource/utils.go: c33b09c8f0d4

- closes:
    - custom_expand:firewall_log_config
    - custom_flatten:firewall_log_config
    - diff_suppress_func:diffSuppressEnableLogging
    - extra_schema_entry:firewall
    - custom_diff:resourceComputeFirewallEnableLoggingCustomizeDiff
  resource:
    properties:
      - name: enableLogging
        type: Boolean
        description: Whether connections that match the rule are logged.
        deprecation_message: Use log_config.
        default_from_api: true
    requests:
      create: &logging
        body: >-
          body.without(["enableLogging"]).merge({"logConfig": {"enable": has(self.logConfig) || self.enableLogging}})
      update: *logging
      read:
        reply: >-
          !has(reply.logConfig) || !has(reply.logConfig.enable) || !reply.logConfig.enable ? reply.without(["logConfig"]) : !self.enableLogging ? reply : (has(self.logConfig) ? reply : reply.without(["logConfig"])).merge({"enableLogging": true})
    rules:
      - name: logging_on
        assert: '!has(self.logConfig) || !has(self.enableLogging) || self.enableLogging'
        message: A log configuration switches logging on, so it cannot stand beside a setting that switches it off.
  pins:
    templates/terraform/custom_expand/firewall_log_config.go.tmpl: fa4c140a7326
    templates/terraform/custom_flatten/firewall_log_config.go.tmpl: 7e57c736936b
    templates/terraform/constants/firewall.tmpl: 7c25fbd4ef66
    templates/terraform/extra_schema_entry/firewall.tmpl: 04443d835382

- closes: [ custom_diff:resourceComputeFirewallSourceFieldsCustomizeDiff ]
  resource:
    rules:
      - name: has_source
        assert: >-
          self.direction == "EGRESS" || has(self.sourceRanges) || has(self.sourceTags) || has(self.sourceServiceAccounts)
        message: An ingress rule needs source ranges, tags or service accounts, or it would admit everyone.
  pins:
    templates/terraform/constants/firewall.tmpl: 7c25fbd4ef66

- closes_any: [ migrate_state:resourceComputeFirewallMigrateState, migrate_state:tpgresource.MigrateStateNoop ]
  does: It concerns only state from before the official provider's version 4.
  pins:
    third_party/terraform/services/compute/resource_compute_firewall_migrate.go: d65601ed6209
    third_party/terraform/tpgresource/utils.go: c33b09c8f0d4

- resources: [ FirewallPolicy ]
  closes:
    - post_create:compute_firewall_policy
    - post_update:compute_firewall_policy_operation
    - post_delete:compute_firewall_policy_operation
  resource: &of-organization
    async: { operation: { style: status, base_url: 'locations/global/operations/{{op_id}}?parentId={{parent}}' } }
  pins:
    templates/terraform/post_create/compute_firewall_policy.go.tmpl: 2b702dbf39b8
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/constants/compute_firewall_policy_operation.go.tmpl: 48e2e2dd2d1c

- resources: [ OrganizationSecurityPolicy ]
  closes: [ post_create:org_security_policy, post_update:org_security_policy, post_delete:org_security_policy ]
  resource: *of-organization
  pins:
    templates/terraform/post_create/org_security_policy.go.tmpl: ce8324873631
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/post_update/org_security_policy.go.tmpl: f999e9b38440
    templates/terraform/post_delete/org_security_policy.go.tmpl: 6e3b6a1aba80

- closes:
    - custom_expand:compute_firewall_policy_rule
    - post_create:compute_firewall_policy_rule
    - post_update:compute_firewall_policy_rule
    - post_delete:compute_firewall_policy_rule
  field: { name_format: short, compare: null, send_unchanged: true }
  resource:
    async:
      operation: { style: status, base_url: 'locations/global/operations/{{op_id}}?parentId={{firewallPolicy}}' }
  pins:
    templates/terraform/custom_expand/compute_firewall_policy_rule.go.tmpl: 77cc44f7cbd0
    templates/terraform/post_create/compute_firewall_policy_rule.go.tmpl: 8801611ba327
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/post_update/compute_firewall_policy_rule.go.tmpl: 281680b04b6d
    templates/terraform/post_delete/compute_firewall_policy_rule.go.tmpl: 24736ff67954

- closes_any:
    - update_encoder:compute_firewall_policy_rule
    - update_encoder:compute_network_firewall_policy_rule
    - update_encoder:compute_region_network_firewall_policy_rule
  does: It removes keys under Terraform's spelling, which no request holds, so the request stays as it is.
  pins:
    templates/terraform/update_encoder/compute_firewall_policy_rule.go.tmpl: 92ab236df417
    third_party/terraform/services/compute/firewall_policy_utils.go: 5e298226b436
    templates/terraform/update_encoder/compute_network_firewall_policy_rule.go.tmpl: 92ab236df417
    templates/terraform/update_encoder/compute_region_network_firewall_policy_rule.go.tmpl: 998b69c9ec90

- closes:
    - custom_flatten:compute_network_firewall_policy_rule_dest_address_group_order
    - custom_flatten:compute_network_firewall_policy_rule_src_address_group_order
  field: *any-order
  pins:
    templates/terraform/custom_flatten/compute_network_firewall_policy_rule_dest_address_group_order.go.tmpl: df7246caf212
    templates/terraform/custom_flatten/compute_network_firewall_policy_rule_src_address_group_order.go.tmpl: 307167e78ba1

- closes: [ diff_suppress_func:SecurityProfileGroupPrefixSlashes, constants:network_firewall_policy_rule ]
  field: { same_when: '"/" + self == oldSelf && self.startsWith("/") || self == "/" + oldSelf && oldSelf.startsWith("/")' }
  pins:
    templates/terraform/constants/network_firewall_policy_rule.go.tmpl: fa19e63b43b5

- closes: [ custom_update:firewall_policy_association_update ]
  lacks:
    missing: Moving it to another policy is one request, which leaves the target covered. Here that would delete and create it.
    next_step: Accept the replacement, and poll its operations as FirewallPolicyRule does.
  pins:
    templates/terraform/custom_update/firewall_policy_association_update.go.tmpl: c34280762f2b

# The rules cannot go with the create, and those that Google reserves must go back with every update.
- closes:
    - constants:resource_compute_network_firewall_policy_with_rules
    - encoder:resource_compute_network_firewall_policy_with_rules
    - update_encoder:resource_compute_network_firewall_policy_with_rules
    - decoder:resource_compute_network_firewall_policy_with_rules
    - post_create:resource_compute_network_firewall_policy_with_rules
  fields: &own-rules
    rule: { update_only: true }
    predefinedRules: { api_name: null, send_unchanged: true }
  resource: &reserved-rules
    requests:
      read:
        reply: >-
          has(reply.rules) ? reply.merge({ "rules": reply.rules.filter(r, !has(r.priority) || int(r.priority) < 2147483548), "predefinedRules": reply.rules.filter(r, has(r.priority) && int(r.priority) >= 2147483548)}) : reply
      update:
        body: >-
          has(body.predefinedRules) ? body.without(["predefinedRules"]).merge({"rules": body.rules + body.predefinedRules}) : body
  differs: &flat-rules An update sends the reserved rules as items of the list, and not as one list inside it.
  pins:
    templates/terraform/constants/resource_compute_network_firewall_policy_with_rules.go.tmpl: "724234362966"
    templates/terraform/encoders/resource_compute_network_firewall_policy_with_rules.go.tmpl: 91cfa8285b68
    templates/terraform/update_encoder/resource_compute_network_firewall_policy_with_rules.go.tmpl: 19d8bab76a17
    templates/terraform/decoders/resource_compute_network_firewall_policy_with_rules.go.tmpl: 52db82800b8c
    templates/terraform/post_create/resource_compute_network_firewall_policy_with_rules.go.tmpl: a45a6cc14847

- closes:
    - constants:resource_compute_region_network_firewall_policy_with_rules
    - encoder:resource_compute_region_network_firewall_policy_with_rules
    - update_encoder:resource_compute_region_network_firewall_policy_with_rules
    - decoder:resource_compute_region_network_firewall_policy_with_rules
    - post_create:resource_compute_region_network_firewall_policy_with_rules
  fields: *own-rules
  resource: *reserved-rules
  differs: *flat-rules
  pins:
    templates/terraform/constants/resource_compute_region_network_firewall_policy_with_rules.go.tmpl: 4b07f2e511f7
    templates/terraform/encoders/resource_compute_region_network_firewall_policy_with_rules.go.tmpl: 91cfa8285b68
    templates/terraform/update_encoder/resource_compute_region_network_firewall_policy_with_rules.go.tmpl: 8b5f545e765f
    templates/terraform/decoders/resource_compute_region_network_firewall_policy_with_rules.go.tmpl: 77d9db7d4b4c
    templates/terraform/post_create/resource_compute_region_network_firewall_policy_with_rules.go.tmpl: 419a0280b45d

- closes:
    - constants:resource_compute_firewall_policy_with_rules
    - encoder:resource_compute_firewall_policy_with_rules
    - update_encoder:resource_compute_firewall_policy_with_rules
    - decoder:resource_compute_firewall_policy_with_rules
    - post_create:resource_compute_firewall_policy_with_rules
    - post_update:resource_compute_firewall_policy_with_rules
    - post_delete:resource_compute_firewall_policy_with_rules
  fields: *own-rules
  resource: { <<: [ *reserved-rules, *of-organization ] }
  differs: *flat-rules
  pins:
    templates/terraform/constants/resource_compute_firewall_policy_with_rules.go.tmpl: ee97a69230ee
    templates/terraform/encoders/resource_compute_firewall_policy_with_rules.go.tmpl: 91cfa8285b68
    templates/terraform/update_encoder/resource_compute_firewall_policy_with_rules.go.tmpl: 5c65567a65fd
    templates/terraform/decoders/resource_compute_firewall_policy_with_rules.go.tmpl: dc0b92adbb77
    templates/terraform/post_create/resource_compute_firewall_policy_with_rules.go.tmpl: dcbfd405a2c9
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/post_update/resource_compute_firewall_policy_with_rules.go.tmpl: c04c3567824d
    templates/terraform/post_delete/resource_compute_firewall_policy_with_rules.go.tmpl: eb8251f1c94e

# Security policies

- closes:
    - read_error_transform:transformSecurityPolicyAssociationReadError
    - post_create:org_security_policy_association
    - post_delete:org_security_policy_association
  resource:
    missing_on: [ { status: 400, message: association with that name does not exist } ]
    async: &without-parent { operation: { style: status, base_url: 'locations/global/operations/{{op_id}}' } }
  differs: &no-parent Operations are polled without the optional parentId, so the policy is not read for it.
  pins:
    third_party/terraform/services/compute/security_policy_association_utils.go: 7202849bcdd6
    templates/terraform/post_create/org_security_policy_association.go.tmpl: 5938c0a2dd12
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes:
    - post_create:org_security_policy_rule
    - post_update:org_security_policy_rule
    - post_delete:org_security_policy_rule
    - update_encoder:compute_organization_security_policy_rule
    - decoder:compute_organization_security_policy_rule
  resource:
    async: *without-parent
    requests:
      update: { body: 'has(body.preconfiguredWafConfig) ? body : body.merge({"preconfiguredWafConfig": {}})' }
  differs: Operations are polled without the optional parentId. Every update without a WAF configuration clears it, and not only the first.
  pins:
    templates/terraform/post_create/org_security_policy_rule.go.tmpl: 397526574b13
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/encoders/compute_organization_security_policy_rule.go.tmpl: f3b8203811c1
    templates/terraform/decoders/compute_organization_security_policy_rule.go.tmpl: bf2c52db40ba

- closes: [ diff_suppress_func:resourceComputeRegionSecurityPolicySpecRulesDiffSuppress, constants:region_security_policy ]
  field: { list_key: priority }
  pins:
    templates/terraform/constants/region_security_policy.go.tmpl: bc0af411acf2

- closes: [ pre_delete:security_policy_default_rule_delete ]
  lacks:
    missing: The default rule, which always exists, is created by a patch and is only forgotten on delete.
    next_step: Give that rule the deletion policy ABANDON, and choose patchRule for it in requests.create.url.
  pins:
    templates/terraform/pre_delete/security_policy_default_rule_delete.go.tmpl: 1471f0ad3081

# Backends

- closes:
    - post_create:compute_backend_bucket_security_policy
    - post_update:compute_backend_bucket_security_policy
    - encoder:compute_backend_bucket
  fields:
    edgeSecurityPolicy: &policy
      name_format: link
      name_pattern: projects/{{project}}/global/securityPolicies/{{name}}
      update_url: projects/{{project}}/global/backendBuckets/{{name}}/setEdgeSecurityPolicy
      update_name: securityPolicy
  resource:
    calls:
      - &edge-policy
        after: [ create ]
        when: has(self.edgeSecurityPolicy)
        url: projects/{{project}}/global/backendBuckets/{{name}}/setEdgeSecurityPolicy
        body: >-
          {"securityPolicy": self.edgeSecurityPolicy.contains("projects/") ? "projects/" + self.edgeSecurityPolicy.split("projects/", 2)[1] : "projects/" + self.project + "/global/securityPolicies/" + self.edgeSecurityPolicy.replace("global/securityPolicies/", "")}
        async: true
    requests:
      create: &bucket-ttls
        body: >-
          self.cdnPolicy.cacheMode == "USE_ORIGIN_HEADERS" ? body.merge({"cdnPolicy": {"clientTtl": null, "defaultTtl": null, "maxTtl": null}}) : self.cdnPolicy.cacheMode == "FORCE_CACHE_ALL" ? body.merge({"cdnPolicy": {"maxTtl": null}}) : body
      update: *bucket-ttls
  differs: &policy-alone A change to a security policy alone makes only the call that sets it, and no general update.
  pins:
    templates/terraform/post_create/compute_backend_bucket_security_policy.go.tmpl: 6d8aebb21c73
    third_party/terraform/services/compute/compute_backend_service_helpers.go: b2dfed65ba11
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    templates/terraform/encoders/compute_backend_bucket.go.tmpl: f97d22ac9ae8

- closes:
    - post_create:compute_backend_service_security_policy
    - post_update:compute_backend_service_security_policy
  fields:
    securityPolicy: { <<: *policy, update_url: 'projects/{{project}}/global/backendServices/{{name}}/setSecurityPolicy' }
    edgeSecurityPolicy: { <<: *policy, update_url: 'projects/{{project}}/global/backendServices/{{name}}/setEdgeSecurityPolicy' }
  resource:
    calls:
      - after: [ create ]
        when: has(self.securityPolicy)
        url: projects/{{project}}/global/backendServices/{{name}}/setSecurityPolicy
        body: >-
          {"securityPolicy": self.securityPolicy.contains("projects/") ? "projects/" + self.securityPolicy.split("projects/", 2)[1] : "projects/" + self.project + "/global/securityPolicies/" + self.securityPolicy.replace("global/securityPolicies/", "")}
        async: true
      - { <<: *edge-policy, url: 'projects/{{project}}/global/backendServices/{{name}}/setEdgeSecurityPolicy' }
  differs: *policy-alone
  pins:
    templates/terraform/post_create/compute_backend_service_security_policy.go.tmpl: 65ce85d34d03
    third_party/terraform/services/compute/compute_backend_service_helpers.go: b2dfed65ba11
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ encoder:backend_service, decoder:backend_service, diff_suppress_func:suppressWhenDisabled, constants:backend_service ]
  resource:
    requests:
      create: &backends
        body: >-
          body.merge(has(body.backends) ? {"backends": body.backends.map(b, b.group.matches("(global|regions/[^/]+)/networkEndpointGroups") ? b.without(["maxUtilization"]) : b)} : {}) .merge(self.cdnPolicy.cacheMode == "USE_ORIGIN_HEADERS" ? {"cdnPolicy": {"clientTtl": null, "defaultTtl": null, "maxTtl": null}} : {})
      update: *backends
      read:
        reply: >-
          reply.merge(has(reply.localityLbPolicy) && !(reply.localityLbPolicy in ["MAGLEV", "RING_HASH"]) ? {"consistentHash": null} : {}) .merge(has(self.logConfig) && !(has(reply.logConfig) && has(reply.logConfig.enable) && reply.logConfig.enable) ? {"logConfig": {"sampleRate": self.logConfig.sampleRate}} : {})
  differs: &idle-rate While logging is off, a new sample rate is planned, but changes only state.
  pins:
    templates/terraform/encoders/backend_service.go.tmpl: e0048e0ad164
    templates/terraform/constants/backend_service.go.tmpl: 58e15bcaa2bf
    templates/terraform/decoders/backend_service.go.tmpl: 844cf20479d5
    templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43

- closes:
    - encoder:region_backend_service
    - decoder:region_backend_service
    - diff_suppress_func:suppressWhenDisabled
    - custom_diff:customDiffRegionBackendService
    - post_create:compute_region_backend_service_security_policy
    - constants:region_backend_service
  resource:
    calls:
      - after: [ create ]
        when: has(self.securityPolicy)
        url: projects/{{project}}/regions/{{region}}/backendServices/{{name}}/setSecurityPolicy
        body: '{"securityPolicy": self.securityPolicy}'
        async: true
    requests:
      create:
        body: >-
          self.loadBalancingScheme.endsWith("_MANAGED") || !has(body.backends) ? body : body.merge({"backends": body.backends.map(b, b.without(["capacityScaler", "maxConnections", "maxConnectionsPerInstance", "maxConnectionsPerEndpoint", "maxRate", "maxRatePerInstance", "maxRatePerEndpoint", "maxUtilization"]))})
      update:
        body: >-
          body.without(["hadSubsetting"]) .merge(has(body.hadSubsetting) && !has(self.subsetting) ? {"subsetting": {"policy": "NONE"}} : {}) .merge(self.loadBalancingScheme.endsWith("_MANAGED") || !has(body.backends) ? {} : {"backends": body.backends.map(b, b.without(["capacityScaler", "maxConnections", "maxConnectionsPerInstance", "maxConnectionsPerEndpoint", "maxRate", "maxRatePerInstance", "maxRatePerEndpoint", "maxUtilization"]))})
      read:
        reply: >-
          reply.merge(has(reply.localityLbPolicy) && !(reply.localityLbPolicy in ["MAGLEV", "RING_HASH"]) ? {"consistentHash": null} : {}) .merge(has(self.logConfig) && !(has(reply.logConfig) && has(reply.logConfig.enable) && reply.logConfig.enable) ? {"logConfig": {"sampleRate": self.logConfig.sampleRate}} : {}) .merge(!has(reply.subsetting) || !has(reply.subsetting.policy) ? {} : reply.subsetting.policy == "NONE" ? {"subsetting": null} : {"hadSubsetting": true})
    rules:
      - name: unmanaged_backends
        assert: >-
          self.loadBalancingScheme.endsWith("_MANAGED") || self.backend.all(b, b.capacityScaler == 0.0 && b.maxConnections == 0 && b.maxConnectionsPerInstance == 0 && b.maxConnectionsPerEndpoint == 0 && b.maxRate == 0 && b.maxRatePerInstance == 0.0 && b.maxRatePerEndpoint == 0.0 && b.maxUtilization == 0.0)
        message: Only a managed load balancing scheme lets a backend have a capacity or a limit.
      - name: some_capacity
        assert: >-
          !(self.loadBalancingScheme in ["EXTERNAL_MANAGED", "INTERNAL_SELF_MANAGED"]) || !has(self.backend) || self.backend.exists(b, b.capacityScaler > 0.0)
        message: At least one backend needs a capacity scaler above zero.
  differs: *idle-rate
  pins:
    templates/terraform/encoders/region_backend_service.go.tmpl: 5ddbc3a14f7a
    templates/terraform/decoders/region_backend_service.go.tmpl: d2ef8eeedfc3
    templates/terraform/constants/backend_service.go.tmpl: 58e15bcaa2bf
    templates/terraform/constants/region_backend_service.go.tmpl: 7fcfd543f05f
    templates/terraform/post_create/compute_region_backend_service_security_policy.go.tmpl: bf0b0a91294b
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ post_create:compute_target_instance_security_policy ]
  resource:
    calls:
      - after: [ create ]
        when: has(self.securityPolicy)
        url: projects/{{project}}/zones/{{zone}}/targetInstances/{{name}}/setSecurityPolicy
        body: '{"securityPolicy": self.securityPolicy}'
        async: true
  pins:
    templates/terraform/post_create/compute_target_instance_security_policy.go.tmpl: 5e01ec86ecd5
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

# Health checks

- closes:
    - diff_suppress_func:portDiffSuppress
    - custom_flatten:health_check_log_config
    - encoder:health_check_type
    - custom_diff:healthCheckCustomizeDiff
  fields:
    httpHealthCheck.port: { server_default: 80 }
    tcpHealthCheck.port: { server_default: 80 }
    httpsHealthCheck.port: { server_default: 443 }
    http2HealthCheck.port: { server_default: 443 }
    sslHealthCheck.port: { server_default: 443 }
  resource:
    requests:
      create: &typed
        body: >-
          body.merge( has(self.httpHealthCheck) ? {"type": "HTTP", "httpHealthCheck": {"port": [self.httpHealthCheck].map(c, c.port != 0 ? c.port : c.portSpecification == "USE_FIXED_PORT" || !has(c.portSpecification) && !has(c.portName) ? 80 : null)[0]}} : has(self.httpsHealthCheck) ? {"type": "HTTPS", "httpsHealthCheck": {"port": [self.httpsHealthCheck].map(c, c.port != 0 ? c.port : c.portSpecification == "USE_FIXED_PORT" || !has(c.portSpecification) && !has(c.portName) ? 443 : null)[0]}} : has(self.http2HealthCheck) ? {"type": "HTTP2", "http2HealthCheck": {"port": [self.http2HealthCheck].map(c, c.port != 0 ? c.port : c.portSpecification == "USE_FIXED_PORT" || !has(c.portSpecification) && !has(c.portName) ? 443 : null)[0]}} : has(self.tcpHealthCheck) ? {"type": "TCP", "tcpHealthCheck": {"port": [self.tcpHealthCheck].map(c, c.port != 0 ? c.port : c.portSpecification == "USE_FIXED_PORT" || !has(c.portSpecification) && !has(c.portName) ? 80 : null)[0]}} : has(self.sslHealthCheck) ? {"type": "SSL", "sslHealthCheck": {"port": [self.sslHealthCheck].map(c, c.port != 0 ? c.port : c.portSpecification == "USE_FIXED_PORT" || !has(c.portSpecification) && !has(c.portName) ? 443 : null)[0]}} : {"type": has(self.grpcHealthCheck) ? "GRPC" : "GRPC_WITH_TLS"})
      update: *typed
    rules:
      - name: one_port
        assert: >-
          [self.httpHealthCheck].all(c, c.portSpecification == "USE_NAMED_PORT" ? c.port == 0 && has(c.portName) : c.portSpecification != "USE_SERVING_PORT" || c.port == 0 && !has(c.portName))
        message: USE_NAMED_PORT takes a port's name and no number, and USE_SERVING_PORT takes neither.
  differs: Only the API refuses a gRPC check that lacks its port.
  pins:
    templates/terraform/constants/health_check.tmpl: 2a799de5b737
    templates/terraform/custom_flatten/health_check_log_config.go.tmpl: 3ca0bf25f732
    templates/terraform/encoders/health_check_type.tmpl: 3e688e7335b3

- closes: [ constants:health_check ]
  does: It declares only what the other hooks of health checks use.
  pins:
    templates/terraform/constants/health_check.tmpl: 2a799de5b737

# Proxies and certificates

- resources: [ TargetHttpsProxy ]
  closes:
    - custom_expand:certificate_manager_certificate_construct_full_url
    - encoder:compute_target_https_proxy
    - update_encoder:compute_target_https_proxy
    - decoder:compute_target_https_proxy
  fields: &certificates
    certificateManagerCertificates:
      update_name: sslCertificates
      item_type:
        expand: 'self.matches("^(https:)?//") ? self : "https://certificatemanager.googleapis.com/v1/" + self'
      validation: { regex: '^(https:)?//|projects/.*/locations/.*/certificates/' }
    serverTlsPolicy: { nullable: true }
  resource: &one-list
    requests:
      create:
        body: >-
          has(body.certificateManagerCertificates) ? body.merge({"sslCertificates": body.certificateManagerCertificates, "certificateManagerCertificates": null}) : body
      read:
        reply: >-
          has(reply.sslCertificates) && reply.sslCertificates.exists(c, c.contains("//certificatemanager.")) ? reply.merge({"certificateManagerCertificates": reply.sslCertificates, "sslCertificates": null}) : reply
  pins:
    templates/terraform/custom_expand/certificate_manager_certificate_construct_full_url.go.tmpl: 4ad1771ddc49
    templates/terraform/encoders/compute_target_https_proxy.go.tmpl: 450a570ba052
    templates/terraform/decoders/compute_target_https_proxy.go.tmpl: 4474a50c5723

- resources: [ RegionTargetHttpsProxy ]
  closes:
    - custom_expand:certificate_manager_certificate_construct_full_url
    - encoder:compute_region_target_https_proxy
    - update_encoder:compute_region_target_https_proxy
    - decoder:compute_region_target_https_proxy
  fields: *certificates
  resource: *one-list
  pins:
    templates/terraform/custom_expand/certificate_manager_certificate_construct_full_url.go.tmpl: 4ad1771ddc49
    templates/terraform/encoders/compute_region_target_https_proxy.go.tmpl: 450a570ba052
    templates/terraform/decoders/compute_region_target_https_proxy.go.tmpl: 4474a50c5723

- closes: [ diff_suppress_func:AbsoluteDomainSuppress, constants:compute_managed_ssl_certificate ]
  field:
    same_when: >-
      self.map(d, d.endsWith(".") ? d : d + ".") == oldSelf.map(d, d.endsWith(".") ? d : d + ".")
  pins:
    templates/terraform/constants/compute_managed_ssl_certificate.go.tmpl: a56cc032882b

- closes: [ custom_expand:name_or_name_prefix, extra_schema_entry:ssl_certificate ]
  lacks:
    missing: Without a name, the official provider makes up a unique one from name_prefix.
    next_step: Give the certificate a name, such as one from a random_id.
  pins:
    templates/terraform/custom_expand/name_or_name_prefix.go.tmpl: e9c05614c184
    templates/terraform/extra_schema_entry/ssl_certificate.tmpl: a2d94151618e

- closes: [ custom_diff:sslPolicyCustomizeDiff, update_encoder:ssl_policy, constants:ssl_policy ]
  resource:
    requests:
      update:
        body: 'has(self.customFeatures) ? body : {"customFeatures": null}.merge(body.without(["customFeatures"]))'
    rules: &custom-features
      - name: custom_features
        assert: (self.profile == "CUSTOM") == has(self.customFeatures)
        message: The profile CUSTOM needs custom features, and no other profile takes any.
  pins:
    templates/terraform/constants/ssl_policy.tmpl: caa4243886a6
    templates/terraform/update_encoder/ssl_policy.tmpl: a9299567cd5d

- closes: [ custom_diff:regionSslPolicyCustomizeDiff, constants:region_ssl_policy ]
  resource: { rules: *custom-features }
  pins:
    templates/terraform/constants/region_ssl_policy.tmpl: 988f724375d5

# Routes and routers

- closes:
    - custom_expand:route_gateway
    - custom_expand:route_instance
    - diff_suppress_func:CompareIpAddressOrSelfLinkOrResourceName
    - extra_schema_entry:route
    - decoder:route
    - constants:compute_route
    - mutex:~7a1d49
  fields:
    nextHopGateway: { name_format: full, name_pattern: 'projects/{{project}}/global/gateways/{{name}}' }
    nextHopInstance:
      name_format: link
      name_pattern: https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances/{{name}}
    nextHopIlb: { compare: name }
  resource:
    mutex: peerings/{{project}}
    properties:
      - name: zone
        type: String
        description: The zone of the next hop's instance, if that is given by its short name.
        default_from_api: true
    requests:
      create: { body: 'body.without(["zone"])' }
      read:
        reply: >-
          has(reply.nextHopInstance) ? reply.merge({"zone": reply.nextHopInstance.split("zones/")[1].split("/")[0]}) : reply
  terraform: { properties: { zone: { name: next_hop_instance_zone } } }
  differs: The next hop's instance is not read first. All routes and peerings of a project take turns, and not only those of one network.
  pins:
    templates/terraform/custom_expand/route_gateway.tmpl: 861af7af1dbd
    templates/terraform/custom_expand/route_instance.tmpl: c1c226853b50
    third_party/terraform/services/compute/client.go.tmpl: 2de28caabef8
    templates/terraform/constants/compute_route.go.tmpl: e38d27df60c7
    templates/terraform/extra_schema_entry/route.tmpl: d20caed9e87e
    templates/terraform/decoders/route.tmpl: b3edf5ab2377

- resources: [ Autoscaler ]
  fields:
    zone: { send_unchanged: true }

- resources: [ RegionAutoscaler ]
  fields:
    region: { send_unchanged: true }

- resources: [ NetworkPeeringRoutesConfig ]
  resource: { mutex: 'peerings/{{project}}' }

- closes:
    - validation:verify.ValidateRFC6996Asn
    - custom_expand:self_link_from_name_network_connectivity
    - custom_diff:resourceComputeRouterCustomDiff
    - constants:router
  fields:
    nccGateway:
      expand: 'self == "" || self.startsWith("https://") ? self : "https://networkconnectivity.googleapis.com/v1/" + self'
  resource:
    rules:
      - name: private_asn
        assert: >-
          !has(self.bgp) || self.bgp.asn == 16550 || self.bgp.asn >= 64512 && self.bgp.asn <= 65534 || self.bgp.asn >= 4200000000 && self.bgp.asn <= 4294967294
        message: The ASN must be 16550, or lie in 64512 to 65534 or in 4200000000 to 4294967294.
      - name: custom_advertising
        assert: self.bgp.advertiseMode != "DEFAULT" || !has(self.bgp.advertisedGroups) && !has(self.bgp.advertisedIpRanges)
        message: Advertised groups and ranges need the mode CUSTOM.
  pins:
    third_party/terraform/verify/validation.go: 237597f78784
    templates/terraform/custom_expand/self_link_from_name_network_connectivity.tmpl: 33f55b801209
    templates/terraform/constants/router.go.tmpl: e976419d5091

- resources: [ RouterNamedSet ]
  closes: [ nested_query:resource ]
  resource:
    requests:
      read: { reply: reply.resource }

- closes: [ custom_expand:expand_route_policy_terms ]
  fields:
    terms.priority: { send_empty_value: true }
  pins:
    templates/terraform/custom_expand/expand_route_policy_terms.go.tmpl: 5fb71dc46ad3

- closes:
    - encoder:router_nat_set_initial_nat_ips
    - pre_create:router_nat_validate_action_active_range
    - pre_update:router_nat_validate_action_active_range
    - custom_diff:resourceComputeRouterNatDrainNatIpsCustomDiff
    - constants:router_nat
  resource:
    requests:
      create:
        body: >-
          has(self.initialNatIps) ? body.merge({"natIps": body.initialNatIps, "initialNatIps": null}) : body.without(["initialNatIps"])
    rules:
      - name: private_ranges
        assert: self.type != "PRIVATE" || self.rules.all(r, has(r.action.sourceNatActiveRanges))
        message: Each rule of a private NAT needs an action with active ranges.
      - name: drains_former_addresses
        assert: >-
          self.drainNatIps.map(d, ("/" + d).split("/")).all(d, [d[size(d) - 1]].all(n, oldSelf.drainNatIps.exists(o, ("/" + o).endsWith("/" + n)) || oldSelf.natIps.exists(o, ("/" + o).endsWith("/" + n)) && !self.natIps.exists(o, ("/" + o).endsWith("/" + n))))
        message: An address is drained by moving it from the NAT's addresses to those that drain.
  differs: Only the API refuses addresses to drain on a new NAT.
  pins:
    templates/terraform/encoders/router_nat_set_initial_nat_ips.go.tmpl: ce4db5e3ccde
    templates/terraform/constants/router_nat_validate_action_active_range.go.tmpl: 9f415d66925c
    templates/terraform/constants/router_nat.go.tmpl: 87cc74e26973

- closes: [ custom_create:router_nat_address_nested_query_create_encoder ]
  lacks:
    missing: It takes over the addresses of a NAT that exists, and a delete leaves the first of them.
    next_step: Set the addresses on the RouterNat itself.
  pins:
    templates/terraform/custom_create/router_nat_address_nested_query_create_encoder.go.tmpl: 61700b088545
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ post_create:compute_network_delete_default_route ]
  lacks:
    missing: After a create it can list the network's default routes and delete each.
    next_step: Write a post_create hook that does so.
  pins:
    templates/terraform/post_create/compute_network_delete_default_route.tmpl: 4138b0feb093
    third_party/terraform/services/compute/client.go.tmpl: 2de28caabef8
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ post_update:compute_subnetwork ]
  lacks:
    missing: Secondary ranges are removed in one request and added in another, and a range that shrinks replaces the subnetwork.
    next_step: Give secondaryIpRange an update_url, and change its ranges in two runs.
  pins:
    templates/terraform/post_update/compute_subnetwork.go.tmpl: 9810c705e7f0
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

# Items of a parent's list

- resources: [ DiskResourcePolicyAttachment ]
  closes:
    - encoder:compute_disk_resource_policies_attachment
    - decoder:compute_disk_resource_policies_attachment
    - pre_delete:compute_disk_resource_policies_attachment
  resource: &zonal-attachment
    requests:
      read: &short-name { reply: '{"name": reply.name.split("/")[size(reply.name.split("/")) - 1]}' }
      create: &in-region-of-zone
        body: >-
          {"resourcePolicies": ["projects/" + self.project + "/regions/" + self.zone.substring(0, size(self.zone) - 2) + "/resourcePolicies/" + self.name]}
      delete: *in-region-of-zone
  pins:
    templates/terraform/encoders/compute_disk_resource_policies_attachment.go.tmpl: 459e20701c2b
    templates/terraform/decoders/compute_disk_resource_policies_attachment.go.tmpl: 26fff491c424
    templates/terraform/pre_delete/compute_disk_resource_policies_attachment.go.tmpl: 3e7628446b34

- closes:
    - encoder:compute_resource_policy_attachment
    - decoder:compute_resource_policy_attachment
    - pre_delete:compute_resource_policy_attachment
  resource: *zonal-attachment
  pins:
    templates/terraform/encoders/compute_resource_policy_attachment.go.tmpl: c694351bde22
    templates/terraform/decoders/compute_resource_policy_attachment.go.tmpl: 835ce2c072d9
    templates/terraform/pre_delete/compute_resource_policy_attachment.go.tmpl: 270e4470f337

- closes:
    - encoder:compute_region_disk_resource_policies_attachment
    - decoder:compute_disk_resource_policies_attachment
    - pre_delete:compute_region_disk_resource_policies_attachment
  resource:
    requests:
      read: *short-name
      create: &in-region
        body: >-
          {"resourcePolicies": ["projects/" + self.project + "/regions/" + self.region + "/resourcePolicies/" + self.name]}
      delete: *in-region
  pins:
    templates/terraform/encoders/compute_region_disk_resource_policies_attachment.go.tmpl: e0e9a7eb55cb
    templates/terraform/decoders/compute_disk_resource_policies_attachment.go.tmpl: 26fff491c424
    templates/terraform/pre_delete/compute_region_disk_resource_policies_attachment.go.tmpl: 5c2c967fa640

- closes: [ encoder:normalize_group ]
  does: A group that is written as a link gives the project and the zone, as any URL variable does.
  pins:
    templates/terraform/encoders/normalize_group.go.tmpl: 1af7e924df87

- closes:
    - custom_flatten:full_to_relative_path
    - encoder:compute_instance_group_membership
    - pre_delete:compute_instance_group_membership
    - custom_import:compute_instance_group_membership
  fields:
    instance: { name_format: null, name_pattern: null, compare: name, allow_slashes: true }
  resource:
    import_format:
      - projects/{{project}}/zones/{{zone}}/instanceGroups/{{instanceGroup}}/{{instance}}
    requests:
      create: &member
        body: >-
          {"instances": [{"instance": self.instance.contains("projects/") ? "projects/" + self.instance.split("projects/", 2)[1] : "projects/" + self.project + (self.instance.contains("/") ? "/" : "/zones/" + self.zone + "/instances/") + self.instance}]}
      delete: *member
  pins:
    templates/terraform/custom_flatten/full_to_relative_path.tmpl: de4beba09919
    templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43
    templates/terraform/encoders/compute_instance_group_membership.go.tmpl: 211f945988d3
    templates/terraform/pre_delete/compute_instance_group_membership.go.tmpl: 680b57c847c6
    templates/terraform/custom_import/compute_instance_group_membership.go.tmpl: 69a9346e9291

- closes:
    - encoder:compute_network_endpoint
    - decoder:unwrap_resource
    - pre_delete:compute_network_endpoint
    - custom_import:compute_network_endpoint
  resource:
    requests:
      create: &endpoint { body: '{"networkEndpoints": [body]}' }
      read: &of-endpoint { reply: 'has(reply.networkEndpoint) ? reply.networkEndpoint : reply' }
      delete:
        body: >-
          {"networkEndpoints": [{"ipAddress": self.ipAddress}.merge({"port": self.port == 0 ? null : self.port, "instance": has(self.instance) ? self.instance.split("/")[size(self.instance.split("/")) - 1] : null})]}
  pins:
    templates/terraform/encoders/compute_network_endpoint.go.tmpl: 6a7f2fa34b93
    templates/terraform/decoders/unwrap_resource.go.tmpl: 09ce067dd4c3
    templates/terraform/pre_delete/compute_network_endpoint.go.tmpl: 76cfab695ab5
    templates/terraform/custom_import/compute_network_endpoint.go.tmpl: fe696e3e9d13

- closes:
    - encoder:compute_global_network_endpoint
    - decoder:network_endpoint
    - pre_delete:compute_global_network_endpoint
    - custom_import:compute_global_network_endpoint
  resource:
    requests:
      create: *endpoint
      read: *of-endpoint
      delete:
        body: >-
          {"networkEndpoints": [{"port": self.port}.merge({"ipAddress": has(self.ipAddress) ? self.ipAddress : null, "fqdn": has(self.fqdn) ? self.fqdn : null})]}
  pins:
    templates/terraform/encoders/compute_global_network_endpoint.go.tmpl: 8412984b8e06
    templates/terraform/decoders/network_endpoint.go.tmpl: cc9040f25107
    templates/terraform/pre_delete/compute_global_network_endpoint.go.tmpl: 60fec454228f
    templates/terraform/custom_import/compute_global_network_endpoint.go.tmpl: b02d72b94aa0

- closes:
    - encoder:compute_region_network_endpoint
    - decoder:network_endpoint
    - pre_delete:compute_region_network_endpoint
    - custom_import:compute_region_network_endpoint
  resource:
    requests:
      create: *endpoint
      read: *of-endpoint
      delete:
        body: >-
          {"networkEndpoints": [{}.merge({"port": self.port == 0 ? null : self.port, "ipAddress": has(self.ipAddress) ? self.ipAddress : null, "fqdn": has(self.fqdn) ? self.fqdn : null, "instance": has(self.instance) ? self.instance : null, "clientDestinationPort": self.clientDestinationPort == 0 ? null : self.clientDestinationPort})]}
  pins:
    templates/terraform/encoders/compute_region_network_endpoint.go.tmpl: 838f1d41584e
    templates/terraform/decoders/network_endpoint.go.tmpl: cc9040f25107
    templates/terraform/pre_delete/compute_region_network_endpoint.go.tmpl: c14cdbcff9f5
    templates/terraform/custom_import/compute_region_network_endpoint.go.tmpl: c50913cbb2d6

- closes_any: [ custom_delete:per_instance_config, custom_delete:region_per_instance_config ]
  lacks:
    missing: Its disks are a set for users and a map for the API, and an update or a delete is then applied to the instance and awaited.
    next_step: Give the disks a custom_expand and a custom_flatten hook, and apply changes with calls.
  pins:
    templates/terraform/custom_delete/per_instance_config.go.tmpl: 30388c07fe32
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066
    third_party/terraform/services/compute/stateful_mig_polling.go: 3a63638bd22e
    templates/terraform/custom_delete/region_per_instance_config.go.tmpl: c3ad875992c0

- closes: [ custom_delete:compute_bulk_per_instance_config ]
  lacks:
    missing: It stands for all instances of a group, and a delete waits until each has left the list.
    next_step: Send the instances' paths in requests.delete.body, and wait outside the tool.
  pins:
    templates/terraform/custom_delete/compute_bulk_per_instance_config.go.tmpl: 20d924099544
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ pre_update:network_endpoints ]
  lacks:
    missing: An update detaches some endpoints and attaches others, 500 at a time.
    next_step: Manage each endpoint as a NetworkEndpoint.
  pins:
    templates/terraform/pre_update/network_endpoints.go.tmpl: 3be1786b9d06
    templates/terraform/constants/network_endpoints.go.tmpl: 342fdd04e661
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

# Disks, snapshots and reservations

- closes: [ encoder:disk, pre_delete:detach_disk ]
  lacks:
    missing: A short image name is looked up in several projects, and a delete first detaches the disk from each instance.
    next_step: Write images as whole paths, and detach the disk in a pre_delete hook.
  pins:
    templates/terraform/encoders/disk.tmpl: d6102de728d8
    third_party/terraform/services/compute/disk_type.go: 7296dc5d8ec3
    third_party/terraform/services/compute/image.go: 9824931403ab
    templates/terraform/pre_delete/detach_disk.tmpl: 2558f6e87655
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ pre_create:compute_snapshot_precreate_url, decoder:snapshot, custom_flatten:compute_snapshot_snapshot_encryption_raw_key ]
  fields:
    snapshotEncryptionKey.kmsKeySelfLink: *key-version
  resource:
    create_url: null
    requests:
      create:
        url: >-
          !has(self.sourceDisk) ? "" : (self.sourceDisk.contains("projects/") ? "projects/" + self.sourceDisk.split("projects/", 2)[1] : "projects/" + self.project + (self.sourceDisk.contains("/") ? "/" : "/zones/" + self.zone + "/disks/") + self.sourceDisk) + "/createSnapshot"
  pins:
    templates/terraform/pre_create/compute_snapshot_precreate_url.go.tmpl: bfa8ef8744a1
    templates/terraform/decoders/snapshot.go.tmpl: de8947f5935e
    templates/terraform/custom_flatten/compute_snapshot_snapshot_encryption_raw_key.go.tmpl: d7077b74ac02

- closes: [ encoder:compute_snapshot_settings ]
  resource:
    requests:
      create: &no-locations
        body: >-
          has(self.storageLocation.locations) ? body : {"storageLocation": {"policy": self.storageLocation.policy, "locations": null}}
      update: *no-locations
  pins:
    templates/terraform/encoders/compute_snapshot_settings.go.tmpl: 4ed07e40e322

- closes:
    - diff_suppress_func:HourlyFormatSuppressDiff
    - validation:verify.ValidateHourlyOnly
    - constants:compute_resource_policy
  field:
    same_when: oldSelf == "0" + self
    validation: { regex: '^([01]?[0-9]|2[0-3]):00$', hint: 'Write a whole hour, such as 04:00.' }
  pins:
    templates/terraform/constants/compute_resource_policy.go.tmpl: 705acf215f71
    third_party/terraform/verify/validation.go: 237597f78784

- closes: [ custom_expand:disk_consistency_group_policy, custom_flatten:disk_consistency_group_policy ]
  field: { allow_empty_object: true, expand: 'self.enabled ? {} : null', flatten: '{"enabled": true}' }
  pins:
    templates/terraform/custom_expand/disk_consistency_group_policy.tmpl: 6d4438454997
    templates/terraform/custom_flatten/disk_consistency_group_policy.tmpl: 3dfd5d2ce2f9

- closes: [ update_encoder:future_reservation ]
  fields:
    name: { send_unchanged: true }
  pins:
    templates/terraform/update_encoder/future_reservation.go.tmpl: 5e0e607b9bab

- closes: [ diff_suppress_func:computeRegionCommitmentExistingReservationsDiffSuppress, constants:region_commitment ]
  field: { same_when: oldSelf == "" }
  pins:
    templates/terraform/constants/region_commitment.go.tmpl: 7bd0af3f9b17

- closes: [ update_encoder:reservation ]
  lacks:
    missing: Sharing is updated project by project, by numbers that another API gives.
    next_step: Mark shareSettings immutable, and write its projects as numbers.
  pins:
    templates/terraform/update_encoder/reservation.go.tmpl: 1f96984010f5
    third_party/terraform/services/compute/client.go.tmpl: 2de28caabef8

# Instances and their groups

- resources: [ ResizeRequest ]
  closes: [ custom_delete:compute_mig_resize_request_delete ]
  resource:
    calls:
      - &cancel
        before: [ delete ]
        when: self.state in ["CREATING", "ACCEPTED"]
        url: projects/{{project}}/zones/{{zone}}/instanceGroupManagers/{{instanceGroupManager}}/resizeRequests/{{name}}/cancel
        async: true
  pins:
    templates/terraform/custom_delete/compute_mig_resize_request_delete.go.tmpl: 02db39b07d43
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ custom_delete:compute_rmig_resize_request_delete ]
  resource:
    calls:
      - <<: *cancel
        url: projects/{{project}}/regions/{{region}}/instanceGroupManagers/{{instanceGroupManager}}/resizeRequests/{{name}}/cancel
  pins:
    templates/terraform/custom_delete/compute_rmig_resize_request_delete.go.tmpl: dc5baf8b5bde
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes: [ pre_create:compute_node_group_url_replace, constants:compute_node_group ]
  resource:
    create_url: null
    requests:
      create:
        query: { initialNodeCount: 'has(self.initialSize) ? self.initialSize : self.autoscalingPolicy.minNodes' }
  differs: Without an initial size, the group starts with the least that its autoscaling allows.
  pins:
    templates/terraform/pre_create/compute_node_group_url_replace.go.tmpl: e4e03e037d4c
    templates/terraform/constants/compute_node_group.go.tmpl: dea6a1aa1e6a

- closes: [ pre_create:compute_instance_settings_fingerprint ]
  lacks:
    missing: Its create and its delete each send back a fingerprint from a read.
    next_step: Import the settings, which always exist, and give them the deletion policy ABANDON.
  pins:
    templates/terraform/pre_create/compute_instance_settings_fingerprint.go.tmpl: b7e5024d5439

- closes: [ pre_update:vm_extension_policy_name ]
  fields:
    name: { send_unchanged: true }
  pins:
    templates/terraform/pre_update/vm_extension_policy_name.go.tmpl: 5250b70cb263

- closes: [ post_delete:global_vm_extension_policy ]
  lacks:
    missing: After a delete it lists the policy's rollouts and deletes each.
    next_step: Delete those by hand, and send the rollout plan in requests.delete.body.
  pins:
    templates/terraform/post_delete/global_vm_extension_policy.go.tmpl: fcf4d4659a37
    third_party/terraform/services/compute/compute_operation.go.tmpl: f16d28efb066

- closes:
    - custom_expand:service_attachment_target_service
    - encoder:compute_service_attachment
    - update_encoder:compute_service_attachment
    - constants:compute_service_attachment
  fields:
    name: { send_unchanged: true }
    targetService: { validation: { regex: '/.*/.*/', hint: Write the path or the URL of the service. } }
  resource:
    requests:
      create: &limit
        body: >-
          self.propagatedConnectionLimit != 0 ? body : body.merge({"propagatedConnectionLimit": self.send_propagated_connection_limit_if_zero ? 0 : null})
      update: *limit
  pins:
    templates/terraform/custom_expand/service_attachment_target_service.go.tmpl: 23b00b420d85
    templates/terraform/encoders/compute_service_attachment.go.tmpl: 653c9045f955
    templates/terraform/update_encoder/compute_service_attachment.go.tmpl: 64a3522008fd
    templates/terraform/constants/compute_service_attachment.go.tmpl: c7645f8a3998
    templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43

- resources: [ HaVpnGateway ]
  closes: [ state_upgraders ]
  does: Older state lacks the IP version, which the next read gives.
