- closes: [ encoder:agenticapplications_analyst_agent_persona ]
  resource:
    requests:
      create: &named
        body: >-
          body.merge({"name": "projects/" + self.project + "/locations/" + self.location + "/analystAgentPersonas/" + self.analystAgentPersonaId})
      update: *named
  pins:
    templates/terraform/encoder/agenticapplications_analyst_agent_persona.go.tmpl: c83437f55bed
