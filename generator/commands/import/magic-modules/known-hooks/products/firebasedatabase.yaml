- closes: [ decoder:firebase_database_instance, constants:firebase_database_instance, post_create:firebase_database_instance, pre_update:firebase_database_instance ]
  differs: A change of state that someone else makes shows in `state`, and plans no update.
  resource:
    gone_when: { field: state, values: [ DELETED ] }
    immutable: true
    calls:
      - after: [ create, update ]
        when: self.desired_state == "DISABLED" && self.state != "DISABLED"
        url: &disable projects/{{project}}/locations/{{region}}/instances/{{instance_id}}:disable
      - after: [ update ]
        when: self.desired_state == "ACTIVE" && self.state == "DISABLED"
        url: projects/{{project}}/locations/{{region}}/instances/{{instance_id}}:reenable
      - { before: [ delete ], when: self.state == "ACTIVE", url: *disable }
  pins:
    templates/terraform/decoders/firebase_database_instance.go.tmpl: 27ed15e7cca9
    templates/terraform/constants/firebase_database_instance.go.tmpl: ad6a9f76dfd1
    templates/terraform/post_create/firebase_database_instance.go.tmpl: 65b21f5f7ca8
    templates/terraform/pre_update/firebase_database_instance.go.tmpl: 3131c86d4afc

- closes: [ pre_delete:firebase_database_instance ]
  lacks:
    missing: A default database, which the API cannot delete, is only disabled and forgotten.
    next_step: Give a default database the deletion policy ABANDON, and delete `exclude`.
  pins:
    templates/terraform/pre_delete/firebase_database_instance.go.tmpl: 47fcda725eea
    templates/terraform/constants/firebase_database_instance.go.tmpl: ad6a9f76dfd1
