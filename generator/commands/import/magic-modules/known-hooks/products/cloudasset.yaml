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
