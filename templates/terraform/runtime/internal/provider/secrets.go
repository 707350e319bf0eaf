package provider

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"modsmith/internal/core"
)

// A shorter secret is cut out only between quotes, since it would match parts of other words.
const shortestBareSecret = 4

// conceal keeps the sensitive parts of the values out of the diagnostics that follow.
func (r *report) conceal(root *core.Field, all ...core.Values) {
	for _, values := range all {
		walk(root, values, nil, func(shape *core.Field, value any, path core.Path) {
			if shape.Sensitive {
				r.secrets = append(r.secrets, leavesOf(value)...)
			}
			// A server quotes what it was sent, which may be what an expression made of the secret.
			if shape.ToAPI != nil && value != nil && isSecretPart(root, shape, value, path) {
				r.secrets = append(r.secrets, leavesOf(core.TryComputing(shape.ToAPI, value))...)
			}
		})
	}
}

// isSecretPart reports whether the value at a path lies in a sensitive field, or holds one.
func isSecretPart(root, shape *core.Field, value any, path core.Path) (found bool) {
	for _, step := range path {
		if root.Kind == core.List || root.Kind == core.Map {
			root = root.ItemShape()
		} else {
			root = core.FieldAt(root.Fields, core.TextOf(step))
		}
		found = found || root.Sensitive
	}
	walk(shape, value, nil, func(inner *core.Field, held any, _ core.Path) { found = found || (inner.Sensitive && held != nil) })
	return found
}

// leavesOf gives the texts and numbers in a value, and those in any JSON that it holds as text.
func leavesOf(value any) (leaves []string) {
	switch typed := value.(type) {
	case nil, bool:
	case []any:
		for _, item := range typed {
			leaves = append(leaves, leavesOf(item)...)
		}
	case core.Values:
		for _, item := range typed {
			leaves = append(leaves, leavesOf(item)...)
		}
	default:
		leaves = []string{core.TextOf(value)}
		if parsed, _ := core.ParseJSON([]byte(leaves[0])); core.AsObject(parsed) != nil || core.AsList(parsed) != nil {
			leaves = append(leaves, leavesOf(parsed)...)
		}
	}
	return leaves
}

// spellingsOf gives the ways in which a URL, a server's message or its JSON details can quote a secret.
func spellingsOf(secret string) []string {
	if len(secret) < shortestBareSecret {
		return []string{`"` + secret + `"`, `\"` + secret + `\"`, "'" + secret + "'"}
	}
	unquoted := func(text string) string { return text[1 : len(text)-1] }
	inJSON, inQuery := unquoted(core.JSON(secret)), url.QueryEscape(secret)
	forHTML, _ := json.Marshal(secret)
	return []string{
		secret, inJSON, unquoted(core.JSON(inJSON)), unquoted(string(forHTML)),
		inQuery, strings.ReplaceAll(inQuery, "+", "%20"), base64.StdEncoding.EncodeToString([]byte(secret)),
	}
}

func (r *report) redact(text string) string {
	var spellings, pairs []string
	for _, secret := range r.secrets {
		for _, part := range append(strings.Split(secret, "\n"), secret) {
			if part = strings.TrimSpace(part); part != "" {
				spellings = append(spellings, spellingsOf(part)...)
			}
		}
	}
	// One secret may be the start of another.
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, "[secret]")
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
