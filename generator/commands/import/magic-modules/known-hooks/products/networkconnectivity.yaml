- closes: [ custom_flatten:network_connectivity_regional_endpoint_subnetwork ]
  field: { ignore_empty_read: true }
  pins:
    templates/terraform/custom_flatten/network_connectivity_regional_endpoint_subnetwork.go.tmpl: 44fa1fcd10cf

- closes: [ custom_flatten:network_connectivity_regional_endpoint_address ]
  field: { same_when: 'self.contains("/") && !oldSelf.contains("/")' }
  pins:
    templates/terraform/custom_flatten/network_connectivity_regional_endpoint_address.go.tmpl: fd4b32ef3e1d

- closes:
    - custom_expand:network_connectivity_mcdt_services_state_timeline_expand
    - custom_flatten:network_connectivity_mcdt_services_state_timeline_flatten
    - api_name:~1b2887
  fields:
    services:
      type: Map
      key_name: service_name
      is_set: null
      item_type: null
      value_type:
        type: NestedObject
        properties:
          - name: states
            type: Array
            description: The states that the service has or will have.
            output: true
            item_type:
              type: NestedObject
              properties:
                - { name: state, type: String, description: The state. }
                - { name: effectiveTime, type: String, description: When it begins. }
  pins:
    templates/terraform/custom_expand/network_connectivity_mcdt_services_state_timeline_expand.go.tmpl: 12a6488a0913
    templates/terraform/custom_flatten/network_connectivity_mcdt_services_state_timeline_flatten.go.tmpl: e0f059787911
