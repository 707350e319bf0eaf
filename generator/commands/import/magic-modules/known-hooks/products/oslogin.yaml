- closes: [ pre_create:os_login_ssh_public_key, post_create:sshkeyfingerprint_and_sleep ]
  resource:
    settle_seconds: 10
    requests:
      create:
        query: { projectId: self.project }
        reply: >-
          reply.loginProfile.sshPublicKeys.map(id, reply.loginProfile.sshPublicKeys[id]).filter(one, one.key == self.key)[0]
  pins:
    templates/terraform/pre_create/os_login_ssh_public_key.go.tmpl: 4650ecde0e93
    templates/terraform/post_create/sshkeyfingerprint_and_sleep.go.tmpl: 7f5d30f1930d
