- closes: [ custom_flatten:firebasestorage_bucket ]
  fields:
    bucket.bucketId: { read_name: name, name_format: short }
  pins:
    templates/terraform/custom_flatten/firebasestorage_bucket.go.tmpl: 861ff7b059a9
