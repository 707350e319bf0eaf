- closes: [ post_import:lien_import ]
  lacks:
    missing: Its id is the lien's name alone, and an import id holds the project without its prefix.
    next_step: Add nested_query with the key liens, and an id_format that holds the parent and the name.
  pins:
    templates/terraform/post_import/lien_import.tmpl: 05e6aad3bddc
