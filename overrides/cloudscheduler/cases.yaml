# yaml-language-server: $schema=../../docs/schemas/cases.schema.json
resources:
  Job:
    properties:
      name:
        custom_expand:
          - name: a short id becomes the whole path
            input: nightly
            context: { project: my-project, location: us-central1 }
            expected: projects/my-project/locations/us-central1/jobs/nightly
          - name: a whole path is kept
            input: projects/other/locations/europe-west1/jobs/nightly
            context: { project: my-project, location: us-central1 }
            expected: projects/other/locations/europe-west1/jobs/nightly
          - name: the region is missing
            input: nightly
            context: { project: my-project }
            error: needs a project and a region
        custom_flatten:
          - name: the whole path becomes the short id
            input: projects/my-project/locations/us-central1/jobs/nightly
            expected: nightly
          - name: a short id is kept
            input: nightly
            expected: nightly
