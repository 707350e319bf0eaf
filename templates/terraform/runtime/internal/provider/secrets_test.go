package provider

import (
	"testing"

	"modsmith/internal/cel"
	"modsmith/internal/core"
)

func TestWhatAnExpressionMakesOfASecretIsCutOut(t *testing.T) {
	upper := cel.Compiled("self.upperAscii()", func(v any) any { return cel.UpperAscii(cel.Field(v, "self", "")) })
	root := &core.Field{Kind: core.Object, Fields: []*core.Field{
		{Name: "words", Kind: core.List, Sensitive: true, Item: &core.Field{Kind: core.String, ToAPI: upper}},
		{Name: "colour", Kind: core.String, ToAPI: upper},
	}}
	r := &report{}
	r.conceal(root, core.Values{"words": []any{"sesame"}, "colour": "yellow"})
	if got := r.redact("refused SESAME and YELLOW"); got != "refused [secret] and YELLOW" {
		t.Fatal(got)
	}
}
