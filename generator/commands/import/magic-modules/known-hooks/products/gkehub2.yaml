- closes: [ pre_create:gkehub_existing_feature, pre_delete:gkehub_existing_feature ]
  lacks:
    missing: A create adopts a feature that the fleet already has, and deleting rbacrolebindingactuation only resets it.
    next_step: Import a feature that exists, and give that one the deletion policy ABANDON.
  pins:
    templates/terraform/pre_create/gkehub_existing_feature.go.tmpl: f9a4ba9eb79e
    templates/terraform/pre_delete/gkehub_existing_feature.go.tmpl: b42a94378d52

- closes: [ post_create:gke_hub_rollout_sequence, post_update:gke_hub_rollout_sequence ]
  lacks:
    missing: A minimum version that is above the sequence's target starts an upgrade, after a wait for the sequence.
    next_step: Delete min_control_plane_version and min_node_version, and call :upgrade yourself.
  pins:
    templates/terraform/post_create/gke_hub_rollout_sequence.go.tmpl: 55c1259740b2
    templates/terraform/constants/gke_hub_rollout_sequence.go.tmpl: 128699d8e5a1
    templates/terraform/post_update/gke_hub_rollout_sequence.go.tmpl: 2e2b49af1b7b
