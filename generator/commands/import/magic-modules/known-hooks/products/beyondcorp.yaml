- closes: [ set_hash_func:beyondcorpSecurityGatewayHubsHash, constants:beyondcorp_security_gateway ]
  does: The hubs are told apart by their regions, which are the map's keys.
  pins:
    templates/terraform/constants/beyondcorp_security_gateway.go.tmpl: d3c973384108
