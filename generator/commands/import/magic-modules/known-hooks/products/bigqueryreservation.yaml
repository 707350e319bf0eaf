- closes: [ pre_create:update_mask, custom_delete:clear_bigquery_bi_reservation ]
  resource:
    delete_url: projects/{{project}}/locations/{{location}}/biReservation?updateMask=size,preferredTables
    delete_verb: PATCH
    requests:
      create:
        query:
          updateMask: '((self.size != 0 ? ["size"] : []) + (has(self.preferredTables) ? ["preferredTables"] : [])).join(",")'
      delete: { body: '{"size": 0, "preferredTables": []}' }
  pins:
    templates/terraform/update_mask.go.tmpl: b0f0b1f2e861
    templates/terraform/custom_delete/clear_bigquery_bi_reservation.go.tmpl: e47a74bc28dd

- closes:
    - diff_suppress_func:bigqueryReservationCapacityCommitmentPlanDiffSuppressFunc
    - constants:bigquery_reservation_capacity_commitment
    - custom_import:bigquery_reservation_capacity_commitment_set_id
  fields:
    plan: &flat-rate
      reads_back_as: { FLEX_FLAT_RATE: [ FLEX ], MONTHLY_FLAT_RATE: [ MONTHLY ], ANNUAL_FLAT_RATE: [ ANNUAL ] }
    renewalPlan: *flat-rate
    capacityCommitmentId: { default_from_api: true }
  resource:
    self_link: projects/{{project}}/locations/{{location}}/capacityCommitments/{{capacityCommitmentId}}
  pins:
    templates/terraform/constants/bigquery_reservation_capacity_commitment.go.tmpl: 7cdb8810cfc7
    templates/terraform/custom_import/bigquery_reservation_capacity_commitment_set_id.go.tmpl: 0defa799a5e1

- closes: [ pre_create:bigquery_reservation_assignment ]
  does: A reservation that is written as a path gives the location, as any URL variable does.
  differs: A short name without a location is looked for in the provider's region, and is not refused.
  pins:
    templates/terraform/pre_create/bigquery_reservation_assignment.go.tmpl: ba3be790fcbd
