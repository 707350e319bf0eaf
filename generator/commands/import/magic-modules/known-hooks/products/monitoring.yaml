- closes: [ error_retry_predicates:transport_tpg.IsMonitoringConcurrentEditError ]
  resource:
    retry_on:
      - { status: 409, message: too many concurrent edits, until_timeout: true }
      - { status: 409, message: could not fulfill the request, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ diff_suppress_func:crossSeriesReducerDiffSuppress, constants:monitoring_alert_policy ]
  field:
    server_default: REDUCE_NONE
    reads_back_as: { REDUCE_NONE: [ '' ] }
  pins:
    templates/terraform/constants/monitoring_alert_policy.go.tmpl: 87094c1fe57a

- closes: [ mutex:~88385a ]
  resource: { mutex: stackdriver/groups }

- closes: [ encoder:monitoring_service ]
  resource:
    body_constants: { custom: {} }
    requests:
      create: { body: 'body.without(["name"])' }
      update: { body: 'body.without(["name"])' }
  pins:
    templates/terraform/encoders/monitoring_service.go.tmpl: 2fa67d043411

- resources: [ Slo ]
  closes:
    - validation:validateMonitoringSloGoal
    - custom_expand:duration_string_to_days
    - custom_flatten:days_to_duration_string
    - custom_flatten:monitoring_slo_availability_sli
    - validation:validateAvailabilitySli
    - mutex:~268c75
    - encoder:monitoring_slo
    - constants:monitoring_slo
  resource:
    mutex: monitoring/slos
    rules:
      - { name: goal_above_zero, assert: self.goal > 0.0, message: The goal must be above 0. }
      - name: availability_enabled
        assert: self.basicSli.availability.enabled && self.windowsBasedSli.goodTotalRatioThreshold.basicSliPerformance.availability.enabled
        message: An availability block cannot be switched off. Remove the block instead.
  fields:
    goal:
      validation: { max: 0.9999 }
    rollingPeriodDays:
      expand: string(self * 86400) + "s"
      flatten: int(double(self.replace("s", ""))) / 86400
    basicSli.availability: { allow_empty_object: true }
    basicSli.availability.enabled: { client_side: true }
    windowsBasedSli.goodTotalRatioThreshold.basicSliPerformance.availability: { allow_empty_object: true }
    windowsBasedSli.goodTotalRatioThreshold.basicSliPerformance.availability.enabled: { client_side: true }
  pins:
    templates/terraform/constants/monitoring_slo.go.tmpl: 728d1b832ae3
    templates/terraform/custom_flatten/duration_string_to_days.go.tmpl: 3627a17a86cc
    templates/terraform/custom_expand/days_to_duration_string.go.tmpl: 2c4fbc71f178
    templates/terraform/custom_flatten/monitoring_slo_availability_sli.go.tmpl: a1917b7edcbd
    templates/terraform/encoders/monitoring_slo.go.tmpl: 53f4251179ea

- resources: [ UptimeCheckConfig ]
  closes:
    - custom_flatten:uptime_check_http_password
    - diff_suppress_func:resourceMonitoringUptimeCheckConfigHttpCheckPathDiffSuppress
    - custom_flatten:group_id_to_name
    - diff_suppress_func:resourceMonitoringUptimeCheckConfigMonitoredResourceLabelsDiffSuppress
    - encoder:uptime_check_config
    - constants:monitoring_uptime_check_config
    - custom_delete:monitoring_uptime_check_config
  does: The delete is the usual one, with a hint in its error. A group's path and its id count as the same anyway.
  fields:
    httpCheck.authInfo.password: { ignore_read: true }
    httpCheck.path: { reads_back_as: { '*': [ '/*' ] } }
    monitoredResource.labels: { server_added: [ { key: project_id } ] }
  pins:
    templates/terraform/custom_flatten/uptime_check_http_password.tmpl: 8e6975d7d350
    templates/terraform/constants/monitoring_uptime_check_config.go.tmpl: 65e05bb68f49
    templates/terraform/custom_flatten/group_id_to_name.tmpl: 722978ec29cb
    templates/terraform/encoders/uptime_check_config.go.tmpl: 7d925e75fdaf
    templates/terraform/custom_delete/monitoring_uptime_check_config.go.tmpl: c209960985b8

- resources: [ MonitoredProject ]
  closes: [ decoder:monitoring_monitored_project ]
  lacks:
    missing: A read finds the project in its scope's list by number, which takes a call to Resource Manager.
    next_step: Require the project's number as the name, and state the list in `nested_query`.
  pins:
    templates/terraform/decoders/monitoring_monitored_project.go.tmpl: 0b81607c24e1

- resources: [ MetricDescriptor ]
  closes: [ polling:~b41be7, polling:transport_tpg.PollCheckForAbsence ]
  differs: Each write is followed by a fixed wait. The official provider reads until twenty replies in a row show it.
  resource: { settle_seconds: 30 }
  fields:
    launchStage: { send_unchanged: true }
  pins:
    third_party/terraform/transport/common_polling.go: c66331d10141

- closes:
    - encoder:monitoring_notification_channel
    - decoder:monitoring_notification_channel
    - constants:monitoring_notification_channel
    - custom_diff:sensitiveLabelCustomizeDiff
  lacks:
    missing: Three secrets travel among the labels and come back masked, whether they are written there or in sensitiveLabels.
    next_step: Merge sensitiveLabels into the labels under `requests`, and list the three keys in the labels' `server_added` and `forbidden_keys`.
  pins:
    templates/terraform/encoders/monitoring_notification_channel.go.tmpl: f32464c8501c
    templates/terraform/constants/monitoring_notification_channel.go.tmpl: 9f0c40b040c4
    templates/terraform/decoders/monitoring_notification_channel.go.tmpl: df8147109d25
