- closes: [ post_import:essential_contacts_contact ]
  resource:
    base_url: '{{%parent}}/contacts'
    self_link: '{{%parent}}/contacts/{{name}}'
    create_url: null
    exclude_list: null
  pins:
    templates/terraform/post_import/essential_contacts_contact.go.tmpl: 536df6997117
