# yaml-language-server: $schema=../../docs/schemas/ansible.schema.json
resources:
  Job:
    properties:
      name:
        custom_expand:
          file: hooks/name.py
          function: expand_name
        custom_flatten:
          file: hooks/name.py
          function: flatten_name
