package provider

import (
	"slices"

	"modsmith/internal/core"
)

// Before 5.0, hashicorp/google kept the user's labels and the server's in one attribute, and annotations likewise.

// isUnsplit recognises such state, in which that attribute has keys and the effective one has none.
func (m *managed) isUnsplit(stored instance) bool {
	return stored.record.Unsplit || (stored.record.Applied == nil && slices.ContainsFunc(m.view().maps, func(shared sharedMap) bool {
		return !core.IsZero(core.GetPath(stored.state, shared.own)) && core.IsZero(core.GetPath(stored.state, shared.effective))
	}))
}

// splitState gives the state with only the user's keys as its own. It takes the configuration to tell them.
func (m *managed) splitState(stored instance, config core.Values) core.Values {
	if !m.isUnsplit(stored) {
		return stored.state
	}
	state := core.Copy(stored.state)
	for _, shared := range m.view().maps {
		field, held, wanted := m.Spec.Field(shared.own), core.GetPath(state, shared.own), core.GetPath(config, shared.own)
		// Where the server adds keys, a map that was never configured was filled with everyone's.
		wasConfigured := field.ServerAdded == nil || slices.ContainsFunc(core.Keys(wanted), func(key string) bool { return core.Entry(held, key) != nil })
		own := core.MapValues(held, func(value any, key string) any {
			if core.Entry(wanted, key) == nil && (!wasConfigured || core.IsServerEntry(field, key, value)) {
				return nil
			}
			return value
		})
		if core.IsZero(core.GetPath(state, shared.effective)) {
			replaceAt(state, shared.effective, held)
		}
		replaceAt(state, shared.managed, own)
		replaceAt(state, shared.own, own)
	}
	return state
}
