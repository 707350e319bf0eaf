- closes: [ post_create:cloudbuild_bitbucketserver_config, post_update:cloudbuild_bitbucketserver_config ]
  lacks:
    missing: Repositories are connected in a call of their own, and removed one request at a time.
    next_step: Delete connectedRepositories, or make it `immutable` and state :batchCreate under `calls`.
  pins:
    templates/terraform/post_create/cloudbuild_bitbucketserver_config.go.tmpl: d0f7f81d5b1c
    templates/terraform/post_update/cloudbuild_bitbucketserver_config.go.tmpl: 9dc06dff98e8

- resources: [ Trigger ]
  closes:
    - state_upgraders
    - custom_flatten:cloudbuild_approval_required
    - constants:cloudbuild_trigger
    - post_create:cloudbuild_trigger_id
    - pre_read:cloudbuild_trigger
    - pre_update:cloudbuild_trigger
    - post_import:cloudbuild_trigger
    - custom_diff:stepTimeoutCustomizeDiff
  differs: The id of a global trigger holds its location too. Nothing adds up the steps' time limits before a request.
  fields:
    trigger_id: { send_unchanged: true }
  pins:
    templates/terraform/custom_flatten/cloudbuild_approval_required.go.tmpl: bb113c4af1a7
    templates/terraform/constants/cloudbuild_trigger.tmpl: 1a944c060cc8
    templates/terraform/post_create/cloudbuild_trigger_id.go.tmpl: bb282ef9cc48
    templates/terraform/pre_read/cloudbuild_trigger.go.tmpl: 327652ca6c13
    templates/terraform/pre_update/cloudbuild_trigger.go.tmpl: 30d4caf4a035
    templates/terraform/post_import/cloudbuild_trigger.go.tmpl: 3e65ff312089
