- closes: [ custom_create:source_repo_repository, key_expander:expandSourceRepoRepositoryPubsubConfigsTopic ]
  lacks:
    missing: Topics, which are a map's keys, are expanded to paths and set by an update after the create. An option adopts a repository that exists.
    next_step: Write topics as paths, mark pubsubConfigs `update_only`, and wrap the update's body in `repo`.
  pins:
    templates/terraform/custom_create/source_repo_repository.go.tmpl: f9b3e80bbdf9
    templates/terraform/constants/source_repo_repository.go.tmpl: 31c03545546d
    third_party/terraform/services/sourcerepo/source_repo_utils.go: cf5268853463
