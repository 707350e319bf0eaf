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
        reply: reply.resource
  pins:
    templates/terraform/decoders/unwrap_route_policy_resource.go.tmpl: b49e44a83bc8

- closes: [ error_retry_predicates:transport_tpg.IsPeeringOperationInProgress ]
  resource:
    retry_on:
      - { status: 400, message: peering operation in progress, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
