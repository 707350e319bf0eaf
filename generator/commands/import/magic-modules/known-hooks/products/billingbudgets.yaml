- closes: [ custom_expand:billing_budget_budget_filter_labels, custom_flatten:billing_budget_budget_filter_labels ]
  field:
    type: Map
    value_type: { type: String, expand: '[self]', flatten: 'self[self.size() - 1]' }
  pins:
    templates/terraform/custom_expand/billing_budget_budget_filter_labels.tmpl: 21641ab7c041
    templates/terraform/custom_flatten/billing_budget_budget_filter_labels.tmpl: 223b7bed5311

- closes: [ diff_suppress_func:~2f3c51, constants:billing_budget, state_upgraders ]
  does: The upgrader only shortens the name, and either form finds the budget.
  fields:
    budgetFilter.calendarPeriod: { server_default: MONTH }
  pins:
    templates/terraform/constants/billing_budget.tmpl: 9418b4924d0a
