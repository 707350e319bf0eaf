- closes: [ custom_diff:customDiffDeploymentManagerDeployment, post_create_failure:delete_on_failure ]
  lacks:
    missing: While preview is set, a change to the target or the labels replaces the deployment, and one that fails to be created is deleted.
    next_step: Delete preview, and delete `exclude`.
  pins:
    templates/terraform/constants/deployment_manager_deployment.go.tmpl: 41e5733a778a
    templates/terraform/post_create_failure/delete_on_failure.go.tmpl: 270d26b066af
