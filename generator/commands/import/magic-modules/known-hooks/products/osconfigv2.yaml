- closes: [ custom_diff:policyOrchestratorCustomizeDiff ]
  resource:
    rules:
      - name: one_kind_of_selector
        assert: self.orchestrationScope.selectors.all(s, !has(s.locationSelector) || !has(s.resourceHierarchySelector))
        message: A selector chooses either by location or by hierarchy. Use two selectors.
  pins:
    templates/terraform/constants/osconfigv2_policy_orchestrator.go.tmpl: e9b46ac5e8de

- closes: [ constants:osconfigv2_policy_orchestrator ]
  does: It declares only the check of the selectors.
  pins:
    templates/terraform/constants/osconfigv2_policy_orchestrator.go.tmpl: e9b46ac5e8de
