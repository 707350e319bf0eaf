- resources: [ RowAccessPolicy ]
  closes: [ pre_delete:bigquery_row_access_policy ]
  resource:
    requests:
      delete:
        body: '{"force": true}'
  pins:
    templates/terraform/pre_delete/bigquery_row_access_policy.go.tmpl: ca03619b3252
