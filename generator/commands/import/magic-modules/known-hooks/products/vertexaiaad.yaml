- closes: [ polling:~a21453, polling:PollCheckForScopeDeleted ]
  resource:
    ready: { status_field: state, ready_values: [ ACTIVE ], failed_values: [ FAILED ] }
  pins:
    third_party/terraform/services/vertexaiaad/vertex_ai_aad_polling.go: ab79a9e81989
