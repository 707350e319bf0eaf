- closes: [ custom_expand:container_analysis_note ]
  field: { compare: null, name_format: full, name_pattern: 'projects/{{project}}/notes/{{note}}' }
  pins:
    templates/terraform/custom_expand/container_analysis_note.tmpl: f03c2b90489b

- closes: [ diff_suppress_func:CompareSignatureAlgorithm, constants:binaryauthorization_attestor ]
  field:
    same_when: self.replace("EC_SIGN_", "ECDSA_") == oldSelf.replace("EC_SIGN_", "ECDSA_")
  pins:
    templates/terraform/constants/binaryauthorization_attestor.go.tmpl: 090ac2508505

- closes: [ custom_expand:binaryauthorization_attestors ]
  field: { compare: null, name_format: full, name_pattern: 'projects/{{project}}/attestors/{{attestor}}' }
  pins:
    templates/terraform/custom_expand/binaryauthorization_attestors.tmpl: b20673509cab

- closes: [ set_hash_func:~1dd71a, constants:binaryauthorization_policy, pre_delete:restore_default_binaryauthorization_policy ]
  resource:
    requests:
      delete:
        body: >-
          {"name": "projects/" + self.project + "/policy", "admissionWhitelistPatterns": [{"namePattern": "gcr.io/google_containers/*"}],
            "defaultAdmissionRule": {"evaluationMode": "ALWAYS_ALLOW", "enforcementMode": "ENFORCED_BLOCK_AND_AUDIT_LOG"}}
  pins:
    templates/terraform/constants/binaryauthorization_policy.tmpl: 6c2f682249bc
    templates/terraform/pre_delete/restore_default_binaryauthorization_policy.tmpl: a174287ffe48
