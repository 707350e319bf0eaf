- closes: [ mutex:~f03387, pre_create:integrations_auth_config, pre_update:integrations_auth_config ]
  resource:
    mutex: authConfigs
    requests:
      create:
        body: body.without(["client_certificate"])
        query:
          clientCertificate.sslCertificate: self.client_certificate.ssl_certificate
          clientCertificate.encryptedPrivateKey: self.client_certificate.encrypted_private_key
          clientCertificate.passphrase: self.client_certificate.passphrase
      update:
        body: body.without(["client_certificate"])
        query:
          clientCertificate.sslCertificate: self.client_certificate.ssl_certificate
          clientCertificate.encryptedPrivateKey: self.client_certificate.encrypted_private_key
          clientCertificate.passphrase: self.client_certificate.passphrase
          updateMask: '"*"'
  pins:
    templates/terraform/pre_create/integrations_auth_config.go.tmpl: a4dbdc8a09cb
    templates/terraform/pre_update/integrations_auth_config.go.tmpl: 250bd123a86f

- closes: [ decoder:integrations_client, pre_create:integrations_client ]
  fields:
    createSampleIntegrations: { api_name: createSampleWorkflows }
  pins:
    templates/terraform/decoders/integrations_client.go.tmpl: 856d433e1034
    templates/terraform/pre_create/integrations_client.go.tmpl: b72b5f72ba12
