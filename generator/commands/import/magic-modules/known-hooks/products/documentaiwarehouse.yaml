- closes: [ custom_import:document_ai_warehouse_document_schema ]
  resource: { self_link: null }
  pins:
    templates/terraform/custom_import/document_ai_warehouse_document_schema.go.tmpl: dc3f9230a6b8
