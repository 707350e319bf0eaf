- closes_any: [ set_hash_func:accessApprovalEnrolledServicesHash, constants:access_approval ]
  fields:
    enrolledServices.cloudProduct:
      compare: case
      reads_back_as:
        appengine.googleapis.com: [ App Engine ]
        bigquery.googleapis.com: [ BigQuery ]
        bigtable.googleapis.com: [ Cloud Bigtable ]
        cloudkms.googleapis.com: [ Cloud Key Management Service ]
        compute.googleapis.com: [ Compute Engine ]
        dataflow.googleapis.com: [ Cloud Dataflow ]
        iam.googleapis.com: [ Cloud Identity and Access Management ]
        pubsub.googleapis.com: [ Cloud Pub/Sub ]
        storage.googleapis.com: [ Cloud Storage ]
        App Engine: [ appengine.googleapis.com ]
        BigQuery: [ bigquery.googleapis.com ]
        Cloud Bigtable: [ bigtable.googleapis.com ]
        Cloud Key Management Service: [ cloudkms.googleapis.com ]
        Compute Engine: [ compute.googleapis.com ]
        Cloud Dataflow: [ dataflow.googleapis.com ]
        Cloud Identity and Access Management: [ iam.googleapis.com ]
        Cloud Pub/Sub: [ pubsub.googleapis.com ]
        Cloud Storage: [ storage.googleapis.com ]
  pins:
    templates/terraform/constants/access_approval.go.tmpl: 5eafa3c3bb23

- closes: [ pre_create:update_mask ]
  resource:
    requests:
      create:
        query:
          updateMask: >-
            (has(self.notificationEmails) ? "notificationEmails," : "") + "enrolledServices" + (has(self.activeKeyVersion) ? ",activeKeyVersion" : "")
  pins:
    templates/terraform/update_mask.go.tmpl: b0f0b1f2e861

- closes_any:
    - custom_delete:clear_folder_access_approval_settings
    - custom_delete:clear_organization_access_approval_settings
    - custom_delete:clear_project_access_approval_settings
  resource:
    delete_verb: PATCH
    requests:
      delete:
        query: { updateMask: '"notificationEmails,enrolledServices,activeKeyVersion"' }
        body: '{"notificationEmails": [], "enrolledServices": [], "activeKeyVersion": ""}'
  pins:
    templates/terraform/custom_delete/clear_folder_access_approval_settings.go.tmpl: c4c41b98a40b
    templates/terraform/custom_delete/clear_organization_access_approval_settings.go.tmpl: 3c18e84a00d8
    templates/terraform/custom_delete/clear_project_access_approval_settings.go.tmpl: 52c714899e7c
