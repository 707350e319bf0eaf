- closes: [ encoder:cloudbuildv2_repository ]
  does: A connection that is written as a path gives the project and the location.
  pins:
    templates/terraform/encoders/cloudbuildv2_repository.go.tmpl: a3ab74d7a32b
