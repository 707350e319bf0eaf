- closes: [ set_hash_func:resourceHypercomputeclusterClusterResourceHash, constants:hypercomputecluster_cluster_storage_resources_hash ]
  does: It matches blocks by their keys, as every runtime does with a map.
  pins:
    templates/terraform/custom_code/hypercomputecluster_cluster_storage_resources_hash.go.tmpl: c1612a95d9b3
