- resources: [ DataPolicy ]
  closes: [ encoder:bigquery_datapolicyv2_datapolicy, update_encoder:bigquery_datapolicyv2_datapolicy ]
  resource:
    requests:
      create:
        body: '{"dataPolicy": body, "dataPolicyId": self.dataPolicyId}'
  pins:
    templates/terraform/encoders/bigquery_datapolicyv2_datapolicy.go.tmpl: b74ef27331f0
    templates/terraform/update_encoder/bigquery_datapolicyv2_datapolicy.go.tmpl: e24dea931e98
