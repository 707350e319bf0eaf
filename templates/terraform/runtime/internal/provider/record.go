package provider

import (
	"encoding/json"
	"fmt"
	"time"

	"modsmith/internal/core"
)

const recordVersion = 1

// record is our part of a resource's private state. State from another provider has none, which reads as empty.
type record struct {
	Version int `json:"version"`
	// Applied is the configuration last applied. Without it, "removed" looks like "never configured".
	Applied exactValues `json:"applied,omitzero"`
	// Planned carries the configuration from plan to apply, whose own copy does not reflect ignore_changes.
	Planned exactValues `json:"planned,omitzero"`
	// Adopted says that state came from an import or a move, and nothing has been applied since.
	Adopted bool `json:"adopted,omitempty"`
	// Unread says that state holds little more than the identity, until the next refresh.
	Unread bool `json:"unread,omitempty"`
	// Unsettled says that our last write has not become ready.
	Unsettled bool `json:"unsettled,omitempty"`
	// Waived names the protections that are off because our create failed, until the resource is ready.
	Waived []string `json:"waived,omitempty"`
	// Unsplit says that the labels and annotations in state are everyone's, until the next apply.
	Unsplit bool `json:"unsplit,omitempty"`
	// Foreign has what others had set when state came from a move.
	Foreign []foreign `json:"foreign,omitempty"`
	// Dropped has what an upgrade found no place for, in state to which we have applied nothing.
	Dropped strays `json:"dropped,omitempty"`
	// strays are those and what Applied has of the kind, and asStored is then Applied before its upgrade.
	strays   strays
	asStored exactValues
	// Deletion lasts from a plan to its apply, like Planned.
	Deletion deletion `json:"deletion,omitzero"`
}

// deletion is what a plan knows about deleting a resource. To replace one, Terraform asks for a second plan that has
// nothing of the old resource but the first plan's private state, and hands the second's to the delete.
type deletion struct {
	// Refusal says why the resource may not be replaced.
	Refusal string `json:"refusal,omitempty"`
	// Foreseen says that the plan expected the replacement. It cannot know of a taint or of -replace.
	Foreseen bool `json:"foreseen,omitempty"`
	// At is when an IAM resource was planned, and Spared has those of its grants that another resource wants.
	At     time.Time `json:"at,omitzero"`
	Spared []string  `json:"spared,omitempty"`
}

// exactValues reads JSON without rounding large integers.
type exactValues core.Values

func (v *exactValues) UnmarshalJSON(data []byte) error {
	parsed, err := core.ParseJSON(data)
	*v = core.AsObject(parsed)
	return err
}

type privateState struct {
	Record record `json:"modsmith"`
}

func readRecord(private []byte) (record, error) {
	var state privateState
	if len(private) == 0 {
		return record{}, nil
	}
	err := json.Unmarshal(private, &state)
	if state.Record.Version > recordVersion {
		err = fmt.Errorf("a newer version of this provider wrote the state (format %d); upgrade the provider", state.Record.Version)
	}
	return state.Record, err
}

func (r record) bytes() []byte {
	if r.Version = recordVersion; r.asStored != nil {
		r.Applied = r.asStored
	}
	return []byte(core.JSON(privateState{r}))
}
