- resources: [ Listing ]
  closes: [ pre_delete:bigquery_analytics_hub_listing ]
  resource:
    requests:
      delete:
        query:
          deleteCommercial: string(self.delete_commercial)
  pins:
    templates/terraform/pre_delete/bigquery_analytics_hub_listing.go.tmpl: d25cfb2799bd
