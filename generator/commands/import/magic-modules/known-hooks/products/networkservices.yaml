- closes: [ custom_expand:network_services_agent_gateway_name ]
  field: { name_format: full }
  pins:
    templates/terraform/custom_expand/network_services_agent_gateway_name.go.tmpl: 86d8a0008c27

- closes: [ custom_expand:network_services_authz_extensions ]
  does: The name is sent as the extension's path.
  pins:
    templates/terraform/custom_expand/network_services_authz_extensions.tmpl: 4deaa3ad8561

- closes: [ custom_flatten:network_services_timeout_mirror ]
  does: It copies each of the four time limits as it is.
  pins:
    templates/terraform/custom_flatten/network_services_timeout_mirror.go.tmpl: 4788c174db71

- closes: [ encoder:network_services_edge_cache_service ]
  fields:
    routing.path_matcher.route_rule.routeAction.cdnPolicy.defaultTtl: &by-mode { recomputed_with: [ cacheMode ] }
    routing.path_matcher.route_rule.routeAction.cdnPolicy.maxTtl: *by-mode
  resource:
    requests:
      create: &ttls
        body: >-
          !has(body.routing) ? body : body.merge({"routing": {"pathMatchers": body.routing.pathMatchers.map(m, m.merge({"routeRules": m.routeRules.map(r, !has(r.routeAction) || !has(r.routeAction.cdnPolicy) || !has(r.routeAction.cdnPolicy.cacheMode) ? r : r.routeAction.cdnPolicy.cacheMode in ["USE_ORIGIN_HEADERS", "BYPASS_CACHE"] ? r.merge({"routeAction": {"cdnPolicy": {"clientTtl": null, "defaultTtl": null, "maxTtl": null}}}) : r.routeAction.cdnPolicy.cacheMode == "FORCE_CACHE_ALL" ? r.merge({"routeAction": {"cdnPolicy": {"maxTtl": null}}}) : r)}))}})
      update: *ttls
  pins:
    templates/terraform/encoders/network_services_edge_cache_service.go.tmpl: f0a9822ffc3f

- closes: [ post_delete:network_services_gateway ]
  lacks:
    missing: After the last secure web gateway of a network is deleted, it can delete the router that Compute made for it.
    next_step: Delete that router by hand, and give scope and type send_unchanged.
  pins:
    templates/terraform/post_delete/network_services_gateway.go.tmpl: bbb658aa9cb7
    templates/terraform/constants/network_services_gateway.go.tmpl: 5d5c3eb2933c

- closes: [ validation:ValidateSupportedEvent, constants:network_services_lb_route_extension ]
  field:
    validation: { regex: '^REQUEST_(HEADERS|BODY|TRAILERS)$' }
  pins:
    templates/terraform/constants/network_services_lb_route_extension.go.tmpl: 28f2991b8bc3

- closes: [ custom_expand:wasm_plugin_skip_empty_versions ]
  does: It drops only the nameless entry that Terraform's older SDK adds to a changed set.
  pins:
    templates/terraform/custom_expand/wasm_plugin_skip_empty_versions.go.tmpl: da5982b750c2

- closes: [ state_upgraders ]
  does: Our upgrade splits the labels, and gives the location its default.
