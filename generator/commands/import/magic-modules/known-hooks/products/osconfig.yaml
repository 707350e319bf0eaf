- closes: [ custom_flatten:os_config_patch_deployment_recurring_schedule_time_of_day, encoder:os_config_patch_deployment, decoder:os_config_patch_deployment ]
  resource:
    requests:
      create:
        body: >-
          !has(body.recurringSchedule) ? body : body.merge({"recurringSchedule": {"frequency":
            has(body.recurringSchedule.monthly) ? "MONTHLY" : has(body.recurringSchedule.weekly) ? "WEEKLY" : "DAILY"}})
  fields:
    patchConfig.goo:
      allow_empty_object: true
      expand: 'self.enabled ? {} : null'
      flatten: '{"enabled": true}'
  pins:
    templates/terraform/custom_flatten/os_config_patch_deployment_recurring_schedule_time_of_day.go.tmpl: 4136a961f047
    templates/terraform/encoders/os_config_patch_deployment.go.tmpl: c76b427705a8
    templates/terraform/decoders/os_config_patch_deployment.go.tmpl: 446133023dbe
