# yaml-language-server: $schema=../../docs/schemas/api.schema.json
name: CloudScheduler
display_name: Cloud Scheduler
versions:
  - name: ga
    base_url: https://cloudscheduler.googleapis.com/v1/
  - name: beta
    base_url: https://cloudscheduler.googleapis.com/v1beta1/
scopes: [https://www.googleapis.com/auth/cloud-platform]

types:
  - name: Duration
    type: String
    validation: { format: duration }
  - name: HttpMethod
    type: Enum
    description: The request's method. Defaults to POST.
    enum_values: [POST, GET, HEAD, PUT, DELETE, PATCH, OPTIONS, HTTP_METHOD_UNSPECIFIED]
    server_default: POST
    reads_back_as: { HTTP_METHOD_UNSPECIFIED: [POST, ''] }
  - name: Body
    type: String
    description: The request's body, in base64. Only methods that carry a body may have one.
    validation: { format: base64 }
  - name: Headers
    type: KeyValuePairs
    description: Headers to send. The service adds its own, and reserves `Content-Length`, `X-Google-*` and `X-AppEngine-*`.
    validation:
      forbidden_keys: [Content-Length, X-Google-*, X-AppEngine-*]
      hint: The service sets that header itself.
    server_added:
      - { key: User-Agent, value: Google-Cloud-Scheduler }
      - { key: User-Agent, value: '*AppEngine-Google; (+http://code.google.com/appengine)' }
      - { key: Content-Type, value: application/octet-stream }
      - { key: Content-Length }
      - { key: Authorization }
      - { key: X-Google-* }
      - { key: X-AppEngine-* }

resources:
  - name: Job
    description: Calls an HTTP endpoint, an App Engine handler or a Pub/Sub topic on a schedule.
    references:
      guides:
        Cloud Scheduler: https://cloud.google.com/scheduler/
      api: https://cloud.google.com/scheduler/docs/reference/rest/
    base_url: projects/{{project}}/locations/{{region}}/jobs
    self_link: projects/{{project}}/locations/{{region}}/jobs/{{name}}
    update_verb: PATCH
    update_mask: true
    failed_when: { field: state, values: [UPDATE_FAILED] }
    retry_on:
      - { status: 409, message: sync mutate calls cannot be queued }
    parameters:
      - name: region
        type: String
        description: The job's region. Defaults to the configured region.
        validation: { format: region }
    properties:
      - name: name
        type: String
        description: The job's id, unique in its region.
        required: true
        immutable: true
        name_format: full
        validation:
          regex: '^[A-Za-z0-9_-]+$'
          max_length: 500
      - name: description
        type: String
        description: A note for people.
        validation: { max_length: 500 }
      - name: schedule
        type: String
        description: When the job runs, as five cron fields or in App Engine's English syntax. A new job needs one.
        validation: { format: cron }
      - name: timeZone
        type: String
        description: The tz database zone in which the schedule is read.
        default_value: Etc/UTC
        ignore_empty_read: true
        compare: case
        validation: { format: time_zone }
      - name: state
        type: String
        description: ENABLED, PAUSED, DISABLED or UPDATE_FAILED.
        output: true
      - name: paused
        type: Boolean
        description: Whether the job is held back from running. If this is never set, pausing by hand is respected.
        default_from_api: true
        toggle:
          field: state
          true_when: [PAUSED]
          true_url: projects/{{project}}/locations/{{region}}/jobs/{{name}}:pause
          false_url: projects/{{project}}/locations/{{region}}/jobs/{{name}}:resume
      - name: attemptDeadline
        type: Duration
        description: How long one attempt may take. Pub/Sub jobs ignore it.
        default_value: 180s
        ignore_empty_read: true
      - name: legacyAppEngineCron
        type: Boolean
        description: Makes it an App Engine Cron job, as `cron.yaml` does. It then needs an App Engine target.
        min_version: beta
        immutable: true
      - name: retryConfig
        type: NestedObject
        description: How a failed attempt is repeated.
        properties:
          - name: retryCount
            type: Integer
            description: How many times to try again before waiting for the next scheduled run.
            default_from_api: true
            server_default: 0
            validation: { min: 0, max: 5 }
          - name: maxRetryDuration
            type: Duration
            description: How long to keep trying, counted from the first attempt. `0s` sets no limit.
            default_from_api: true
            server_default: 0s
          - name: minBackoffDuration
            type: Duration
            description: The first wait between attempts.
            default_from_api: true
            server_default: 5s
          - name: maxBackoffDuration
            type: Duration
            description: The longest wait between attempts.
            default_from_api: true
            server_default: 3600s
          - name: maxDoublings
            type: Integer
            description: How many times the wait doubles before it grows by equal steps.
            default_from_api: true
            server_default: 5
            zero_is_unset: true
            validation: { min: 0 }
      - name: pubsubTarget
        type: NestedObject
        description: Publishes a message.
        exactly_one_of: [pubsubTarget, httpTarget, appEngineHttpTarget]
        properties:
          - name: topicName
            type: String
            description: The topic, as `projects/PROJECT/topics/TOPIC` or as an id in the job's project.
            required: true
            name_format: full
            name_pattern: projects/{{project}}/topics/{{topic}}
          - name: data
            type: String
            description: The message's payload, in base64. A message needs a payload or an attribute.
            at_least_one_of: [data, attributes]
            validation: { format: base64 }
          - name: attributes
            type: KeyValuePairs
            description: The message's attributes.
      - name: appEngineHttpTarget
        type: NestedObject
        description: Calls an App Engine handler.
        properties:
          - { name: httpMethod, type: HttpMethod }
          - name: appEngineRouting
            type: NestedObject
            description: Which part of the app gets the request.
            ignore_empty_read: true
            properties:
              - { name: service, type: String, ignore_empty_read: true, description: The service. Defaults to the app's default one. }
              - { name: version, type: String, ignore_empty_read: true, description: The version. Defaults to the one that is serving. }
              - { name: instance, type: String, ignore_empty_read: true, description: The instance. Defaults to any that is free. }
          - name: relativeUri
            type: String
            description: The path and query, starting with a slash. Empty means `/`.
            required: true
            send_empty_value: true
            reads_back_as: { '': [/] }
            validation: { regex: '^(/[^ ]*)?$', max_length: 2083, hint: 'Start with a slash, and write a space as %20.' }
          - { name: body, type: Body }
          - name: headers
            type: Headers
            # The service appends this to a User-Agent of your own.
            reads_back_as: { '*': ['* AppEngine-Google; (+http://code.google.com/appengine)'] }
      - name: httpTarget
        type: NestedObject
        description: Calls a URL.
        properties:
          - name: uri
            type: String
            description: The whole URL, starting with `http://` or `https://`.
            required: true
            compare: trailing_slash
            validation: { regex: '^[Hh][Tt][Tt][Pp][Ss]?://', max_length: 2083, hint: 'Start with http:// or https://.' }
          - { name: httpMethod, type: HttpMethod }
          - { name: body, type: Body }
          - { name: headers, type: Headers }
          - name: oauthToken
            type: NestedObject
            description: Sends an OAuth access token, which Google's own APIs expect.
            conflicts: [oidcToken]
            properties:
              - name: serviceAccountEmail
                type: String
                description: The service account that the token speaks for.
                required: true
              - name: scope
                type: String
                description: The token's scope. Defaults to cloud-platform.
                server_default: https://www.googleapis.com/auth/cloud-platform
          - name: oidcToken
            type: NestedObject
            description: Sends an OpenID Connect identity token, which Cloud Run services expect.
            properties:
              - name: serviceAccountEmail
                type: String
                description: The service account that the token speaks for.
                required: true
              - name: audience
                type: String
                description: The token's audience. Defaults to the URL.
                server_default_from: self.httpTarget.uri
    rules:
      - name: no_schedule
        assert: has(self.schedule) || !(changed(self.name) || changed(self.schedule))
        message: A job needs a schedule. To run it only by hand, give it one and pause it.
      - name: http_body_without_method
        assert: >-
          !(has(self.httpTarget.body) && self.httpTarget.httpMethod in ["GET", "HEAD", "DELETE", "OPTIONS"])
        message: Only a POST, PUT or PATCH request may have a body.
      - name: app_engine_body_without_method
        assert: >-
          !(has(self.appEngineHttpTarget.body) && self.appEngineHttpTarget.httpMethod in ["GET", "HEAD", "DELETE"])
        message: Only a POST or PUT request to App Engine may have a body.
      - name: app_engine_method
        assert: >-
          !(self.appEngineHttpTarget.httpMethod in ["PATCH", "OPTIONS"])
        message: An App Engine target takes neither PATCH nor OPTIONS. Use an HTTP target for those.
      - name: authorization_with_oauth_token
        assert: >-
          !(self.httpTarget.headers.exists(h, h.lowerAscii() == "authorization") && has(self.httpTarget.oauthToken))
        severity: warning
        message: The OAuth token replaces the Authorization header, so remove one of the two.
      - name: authorization_with_oidc_token
        assert: >-
          !(self.httpTarget.headers.exists(h, h.lowerAscii() == "authorization") && has(self.httpTarget.oidcToken))
        severity: warning
        message: The OIDC token replaces the Authorization header, so remove one of the two.
      - name: deadline_out_of_range
        assert: >-
          !self.attemptDeadline.matches("^[0-9]+([.][0-9]+)?s$") || has(self.pubsubTarget) ||
          [double(self.attemptDeadline.replace("s", ""))].all(seconds,
          seconds == 0.0 || (seconds >= 15.0 && seconds <= (has(self.httpTarget) ? 1800.0 : 86415.0)))
        message: An attempt's deadline is at least 15s. It is at most 1800s for an HTTP target, and 86415s for App Engine.
    never_sent: [appEngineHttpTarget.appEngineRouting.host]
    omitted:
      - appEngineHttpTarget.appEngineRouting.host
      - lastAttemptTime
      - run()
      - satisfiesPzs
      - scheduleTime
      - status
      - userUpdateTime
    examples:
      - name: http
        title: Call a URL
        description: Posts to a private endpoint every night.
        values:
          name: nightly-report
          region: us-central1
          description: Builds the nightly report.
          schedule: 30 2 * * *
          timeZone: Europe/Paris
          attemptDeadline: 320s
          retryConfig: { retryCount: 3, minBackoffDuration: 10s }
          httpTarget:
            uri: https://reports.example.com/nightly
            httpMethod: POST
            body: eyJmdWxsIjp0cnVlfQ==
            headers: { Content-Type: application/json }
            oidcToken: { serviceAccountEmail: scheduler@my-project.iam.gserviceaccount.com }
        update:
          description: Builds the report before the working day.
          schedule: 0 6 * * 1-5
          paused: true
          retryConfig: { retryCount: 0 }
      - name: weekly
        title: Call a private Cloud Run service
        description: >-
          A service that only its invokers may call, the role for the job's account, and a job that sends it JSON
          with that account's identity token. The API takes the body in base64.
        uses:
          - name: reports
            resource: cloudrunv2.Service
            values:
              name: reports
              location: us-central1
              deletionProtection: false
              template:
                containers:
                  - image: us-docker.pkg.dev/cloudrun/container/hello
            grants:
              - { role: roles/run.invoker, member: 'serviceAccount:scheduler@my-project.iam.gserviceaccount.com' }
        values:
          name: weekly-report
          region: '{{reports.location}}'
          schedule: 0 7 * * 1
          httpTarget:
            uri: '{{reports.uri}}/weekly'
            httpMethod: POST
            body: eyJmb3JtYXQiOiJwZGYifQ==
            headers: { Content-Type: application/json }
            oidcToken:
              serviceAccountEmail: scheduler@my-project.iam.gserviceaccount.com
              audience: '{{reports.uri}}'
      - name: pubsub
        title: Publish to Pub/Sub
        description: Publishes a message every five minutes.
        values:
          name: heartbeat
          region: us-central1
          schedule: '*/5 * * * *'
          pubsubTarget:
            topicName: projects/my-project/topics/heartbeats
            data: cGluZw==
            attributes: { source: scheduler }
        update:
          pubsubTarget: { data: cG9uZw== }
      - name: app_engine
        title: Call App Engine
        description: Calls an App Engine handler every hour.
        values:
          name: clean-sessions
          region: us-central1
          schedule: 0 * * * *
          appEngineHttpTarget:
            httpMethod: GET
            relativeUri: /tasks/clean
            appEngineRouting: { service: web, version: stable }
        update:
          appEngineHttpTarget: { relativeUri: '/tasks/clean?all=true' }
