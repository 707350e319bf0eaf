package provider

import (
	"modsmith/internal/client"
	"modsmith/internal/core"
)

// Every product of this provider has settings of its own, so they share no cloud's.
const (
	attributionLabel = ""
	officialPrefix   = ""
	writesPolicies   = false
)

var (
	cloudSettings    []*core.Field
	cloudConstraints []core.Constraint
	settingVariables map[string][]string
)

func (s *settings) connectCloud([]*Product, client.Options) error { return nil }
