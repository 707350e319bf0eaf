- resources: [ PrivateCloud ]
  closes: [ pre_delete:vmwareengine_private_cloud ]
  resource:
    requests:
      delete:
        query:
          delay_hours: 'self.deletion_delay_hours > 0 || self.send_deletion_delay_hours_if_zero ? string(self.deletion_delay_hours) : ""'
  pins:
    templates/terraform/pre_delete/vmwareengine_private_cloud.go.tmpl: 8462ee7a14fa
