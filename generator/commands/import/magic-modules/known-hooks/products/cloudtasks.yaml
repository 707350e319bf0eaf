- closes:
    - custom_expand:qualify_queue_name
    - custom_flatten:cloudtasks_queue_appenginerouting
    - diff_suppress_func:suppressOmittedMaxDuration
    - constants:cloud_tasks_retry_config_custom_diff
    - post_create:cloud_tasks_queue_state
    - post_update:cloud_tasks_queue_state
  fields:
    appEngineRoutingOverride.service: &unread { ignore_read: true }
    appEngineRoutingOverride.version: *unread
    appEngineRoutingOverride.instance: *unread
    retryConfig.maxRetryDuration: { compare: duration, reads_back_as: { 0s: [ '' ] } }
  resource:
    calls:
      - after: [ create, update ]
        when: self.desired_state == "PAUSED" && self.state != "PAUSED"
        url: projects/{{project}}/locations/{{location}}/queues/{{name}}:pause
      - after: [ update ]
        when: self.desired_state == "RUNNING" && self.state != "RUNNING"
        url: projects/{{project}}/locations/{{location}}/queues/{{name}}:resume
  pins:
    templates/terraform/custom_expand/qualify_queue_name.go.tmpl: 2f609f38e488
    templates/terraform/custom_flatten/cloudtasks_queue_appenginerouting.go.tmpl: 8955046a1b7c
    templates/terraform/constants/cloud_tasks_retry_config_custom_diff.go.tmpl: 54bdb3f2b1d5
    templates/terraform/post_create/cloud_tasks_queue_state.go.tmpl: 13eb07d68542
    templates/terraform/post_update/cloud_tasks_queue_state.go.tmpl: cd3cc9ba715a
