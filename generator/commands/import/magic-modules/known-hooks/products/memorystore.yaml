- closes:
    - custom_flatten:memorystore_instance_desired_user_created_connections_desired_endpoints
    - custom_delete:memorystore_instance_desired_user_created_endpoints
  resource:
    delete_url: projects/{{project}}/locations/{{region}}/instances/{{name}}?updateMask=endpoints
    delete_verb: PATCH
    requests:
      delete: { body: '{"async_instance_endpoints_deletion_enabled": true}' }
      read:
        reply: >-
          !has(reply.endpoints) ? reply : reply.merge({"endpoints": reply.endpoints
            .filter(e, has(e.connections) && e.connections.exists(c, has(c.pscConnection)))
            .map(e, {"connections": e.connections.filter(c, has(c.pscConnection))})})
  pins:
    templates/terraform/custom_flatten/memorystore_instance_desired_user_created_connections_desired_endpoints.go.tmpl: 3c90469a8b31
    templates/terraform/custom_delete/memorystore_instance_desired_user_created_endpoints.go.tmpl: e23426a18f67
