- resources: [ OrganizationFeed ]
  closes: [ encoder:cloud_asset_feed ]
  resource:
    requests:
      create:
        body: '{"feed": body}'
      update:
        body: '{"feed": body}'
  pins:
    templates/terraform/encoders/cloud_asset_feed.go.tmpl: d0c32ef420fa

- resources: [ ProjectFeed ]
  closes: [ encoder:cloud_asset_feed ]
  resource:
    requests:
      create:
        body: '{"feed": body}'
      update:
        body: '{"feed": body}'
  pins:
    templates/terraform/encoders/cloud_asset_feed.go.tmpl: d0c32ef420fa

- resources: [ FolderFeed ]
  closes: [ encoder:cloud_asset_feed ]
  fields:
    folder_id: null
  resource:
    properties:
      - { name: folder_id, type: String, description: The folder's number., output: true, read_name: name, flatten: 'self.split("/")[1]' }
    base_url: folders/{{folder}}/feeds
    self_link: folders/{{folder}}/feeds/{{feedId}}
    create_url: folders/{{folder}}/feeds?feedId={{feedId}}
    requests:
      create: { body: '{"feed": body}' }
      update: { body: '{"feed": body}' }
  pins:
    templates/terraform/encoders/cloud_asset_feed.go.tmpl: d0c32ef420fa

- resources: [ FolderFeed, OrganizationFeed ]
  closes: [ supports_indirect_user_project_override, pre_create:cloud_asset_feed, post_create:cloud_asset_feed, custom_import:cloud_asset_feed ]
  does: A create is always billed to billing_project. No URL holds a project.
  resource:
    requests:
      create:
        headers: { X-Goog-User-Project: self.billing_project }
  pins:
    templates/terraform/pre_create/cloud_asset_feed.go.tmpl: 6f0b9c598baf
    templates/terraform/post_create/cloud_asset_feed.go.tmpl: f370999eb3b6
    templates/terraform/custom_import/cloud_asset_feed.go.tmpl: 25fe70f7904a

- resources: [ ProjectFeed ]
  closes: [ pre_create:cloud_asset_feed, post_create:cloud_asset_feed, custom_import:cloud_asset_feed ]
  resource:
    requests:
      create:
        headers: { X-Goog-User-Project: 'has(self.billing_project) ? self.billing_project : self.project' }
  pins:
    templates/terraform/pre_create/cloud_asset_feed.go.tmpl: 6f0b9c598baf
    templates/terraform/post_create/cloud_asset_feed.go.tmpl: f370999eb3b6
    templates/terraform/custom_import/cloud_asset_feed.go.tmpl: 25fe70f7904a
