- resources: [ PromptTemplate ]
  closes: [ pre_create:firebase_ai_logic_prompt_template, pre_update:firebase_ai_logic_prompt_template, pre_delete:firebase_ai_logic_prompt_template ]
  resource:
    requests:
      create:
        query:
          regionalPropagationDisabled: 'self.regionalPropagationDisabled ? "true" : ""'
      update:
        query:
          regionalPropagationDisabled: 'self.regionalPropagationDisabled ? "true" : ""'
      delete:
        query:
          regionalPropagationDisabled: 'self.regionalPropagationDisabled ? "true" : ""'
  pins:
    templates/terraform/pre_create/firebase_ai_logic_prompt_template.go.tmpl: 526c4b9ec032
    templates/terraform/pre_update/firebase_ai_logic_prompt_template.go.tmpl: 56d0d540ecb3
    templates/terraform/pre_delete/firebase_ai_logic_prompt_template.go.tmpl: 526c4b9ec032

- resources: [ PromptTemplateLock ]
  closes: [ pre_create:firebase_ai_logic_prompt_template_lock, pre_delete:firebase_ai_logic_prompt_template_lock ]
  resource:
    requests:
      create:
        query:
          regionalPropagationDisabled: 'self.regionalPropagationDisabled ? "true" : ""'
      delete:
        query:
          regionalPropagationDisabled: 'self.regionalPropagationDisabled ? "true" : ""'
  pins:
    templates/terraform/pre_create/firebase_ai_logic_prompt_template_lock.go.tmpl: 526c4b9ec032
    templates/terraform/pre_delete/firebase_ai_logic_prompt_template_lock.go.tmpl: 526c4b9ec032

- closes: [ post_read:firebase_ai_logic_prompt_template_lock ]
  does: The lock exists only while its template is locked.
  resource:
    gone_when: { field: locked, values: [ 'false', '' ] }
  pins:
    templates/terraform/post_read/firebase_ai_logic_prompt_template_lock.go.tmpl: 52e98659ba8f
