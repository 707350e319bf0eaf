package provider

import (
	"cmp"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/core"
)

// report gathers the diagnostics of one call from Terraform.
type report struct {
	diagnostics []*tfprotov5.Diagnostic
	secrets     []string
}

func (r *report) add(severity tfprotov5.DiagnosticSeverity, summary, detail string) *tfprotov5.Diagnostic {
	diagnostic := &tfprotov5.Diagnostic{Severity: severity, Summary: r.redact(summary), Detail: r.redact(detail)}
	r.diagnostics = append(r.diagnostics, diagnostic)
	return diagnostic
}

// failed records the error, if there is one.
func (r *report) failed(summary string, err error) bool {
	if err != nil {
		r.add(tfprotov5.DiagnosticSeverityError, summary, err.Error())
	}
	return err != nil
}

func (r *report) warn(summary, detail string) {
	r.add(tfprotov5.DiagnosticSeverityWarning, summary, detail)
}

// problems records findings about a configuration, each at its attribute.
func (r *report) problems(fields []*core.Field, problems []core.Problem) {
	for _, problem := range problems {
		spelt, pointer := locate(fields, problem.Path)
		severity, summary := tfprotov5.DiagnosticSeverityError, "Invalid "+cmp.Or(spelt, "configuration")
		if problem.Warning {
			severity, summary = tfprotov5.DiagnosticSeverityWarning, "Check "+spelt
		}
		if problem.Code == deprecated {
			summary = "Deprecated " + cmp.Or(spelt, "type")
		}
		detail := problem.Message
		if !strings.HasPrefix(problem.Code, "rule:") {
			detail = cmp.Or(spelt, "This block") + " " + strings.TrimSuffix(detail, ".") + "."
		}
		if diagnostic := r.add(severity, summary, detail); spelt != "" {
			diagnostic.Attribute = pointer
		}
	}
}
