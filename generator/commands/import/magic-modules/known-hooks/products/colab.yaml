- closes: [ post_create:colab_notebook_execution ]
  lacks:
    missing: The id that the server chose is read from the operation's own name, and not from its result.
    next_step: Require notebookExecutionJobId, and delete `exclude`.
  pins:
    templates/terraform/post_create/colab_notebook_execution.go.tmpl: 9bd83bcc6784

- closes: [ custom_update:colab_runtime ]
  lacks:
    missing: An update upgrades a runtime that has expired, which takes the present time.
    next_step: State :start, :stop and :upgrade under `calls`, and the envelope of :assign under `requests`.
  pins:
    templates/terraform/custom_update/colab_runtime.go.tmpl: ad7b63f68623
    templates/terraform/constants/colab_runtime.go.tmpl: 74fb701e0525
    third_party/terraform/services/colab/colab_operation.go: e225366c6740

- closes: [ encoder:colab_schedule, post_create:colab_schedule, post_update:colab_schedule, constants:colab_schedule ]
  differs: A request without a parent gets the schedule's location, and not the provider's region.
  resource:
    requests:
      create: &parent
        body: >-
          [{"parent": "projects/" + self.project + "/locations/" + self.location}].map(parent,
            has(body.createNotebookExecutionJobRequest) ? {"createNotebookExecutionJobRequest": parent}.merge(body)
            : has(body.createPipelineJobRequest) ? {"createPipelineJobRequest": parent}.merge(body) : body)[0]
      update: *parent
    calls:
      - after: [ create, update ]
        when: self.desired_state == "PAUSED" && self.state != "PAUSED"
        url: projects/{{project}}/locations/{{location}}/schedules/{{name}}:pause
      - after: [ update ]
        when: self.desired_state == "ACTIVE" && self.state != "ACTIVE"
        url: projects/{{project}}/locations/{{location}}/schedules/{{name}}:resume
  pins:
    templates/terraform/encoders/colab_schedule.go.tmpl: a92970d61167
    templates/terraform/post_create/colab_schedule.go.tmpl: 1fdf65ce123f
    templates/terraform/constants/colab_schedule.go.tmpl: 828c984e88bc
    templates/terraform/post_update/colab_schedule.go.tmpl: b95c275d67d8
