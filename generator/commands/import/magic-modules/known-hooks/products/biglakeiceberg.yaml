- resources: [ IcebergCatalog ]
  closes: [ supports_indirect_user_project_override, custom_update:biglake_iceberg_catalog_update ]
  does: The project that the URL holds is the resource's own, which is billed anyway.
  differs: A change within the federated options names every one of them that can change.
  resource:
    update_verb: PATCH
    update_mask: true
    requests:
      update:
        query:
          updateMask: >-
            mask.replace("-", "_").replace("federated_catalog_options", (["secret_name", "service_directory_name", "refresh_options"]
              + (has(self.federated_catalog_options.glue_catalog_info) ? ["glue_catalog_info.aws_role_arn"] : [])
              + (has(self.federated_catalog_options.unity_catalog_info) ? ["unity_catalog_info.service_principal_application_id"] : [])
            ).map(path, "federated_catalog_options." + path).join(","))
  pins:
    templates/terraform/custom_update/biglake_iceberg_catalog_update.go.tmpl: 5da80158fac7

- closes_any: [ update_encoder:biglake_iceberg_namespace, update_encoder:biglake_iceberg_table ]
  lacks:
    missing: An update lists the properties to set and those to remove, which takes the earlier values.
    next_step: Write an encoder hook that makes the two lists.
  pins:
    templates/terraform/encoders/biglake_iceberg_namespace.go.tmpl: 7947cb4fe839
    templates/terraform/constants/biglake_iceberg_namespace.go.tmpl: 49a625ba91f8
    templates/terraform/encoders/biglake_iceberg_table.go.tmpl: 9edf17391f04
    templates/terraform/constants/biglake_iceberg_table.go.tmpl: 13d24f09c7d7
