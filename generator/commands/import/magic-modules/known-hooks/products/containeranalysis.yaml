- closes: [ encoder:containeranalysis_attestation_field_name, decoder:containeranalysis_attestation_field_name ]
  differs: &v1 Beta packages call v1 too, since v1beta1 has other shapes for attestations. Notes and occurrences are written one at a time, and masks have v1's names.
  versions: &ga [ { name: ga, base_url: 'https://containeranalysis.googleapis.com/v1/' } ]
  resource: &oneAtATime { mutex: containeranalysis/notes }
  fields:
    attestationAuthority: { api_name: attestation, update_mask_fields: [ attestation ] }
  pins:
    templates/terraform/encoders/containeranalysis_attestation_field_name.go.tmpl: d21e73b3c0e3
    templates/terraform/decoders/containeranalysis_attestation_field_name.go.tmpl: 86337cb2110b

- closes:
    - mutex:~ec9cfb
    - encoder:containeranalysis_occurrence
    - update_encoder:containeranalysis_occurrence
    - decoder:containeranalysis_occurrence
  differs: *v1
  versions: *ga
  resource: *oneAtATime
  fields:
    noteName: { send_unchanged: true }
  pins:
    templates/terraform/encoders/containeranalysis_occurrence.go.tmpl: 9232615d15a1
    templates/terraform/update_encoder/containeranalysis_occurrence.go.tmpl: a9de3d8ad814
    templates/terraform/decoders/containeranalysis_occurrence.go.tmpl: 001ac6102638
