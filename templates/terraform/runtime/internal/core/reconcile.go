package core

import (
	"regexp"
	"slices"
)

// Change is one difference. List indexes are the configuration's; a removed item changes the list itself.
type Change struct {
	Path    Path
	Replace bool
	// Undecided says that whether it replaces depends on a value that is not known yet.
	Undecided bool
}

// Reconciliation is the result of the three-way merge behind every plan and update.
type Reconciliation struct {
	// Desired is what the server should hold, as user values: the configuration plus what is preserved.
	Desired Values
	Changes []Change
	subject Values
}

// Versions are the three sides of the merge.
type Versions struct {
	Config Values
	// Previous is the configuration last applied, if known. Only its paths, list keys and unread values matter.
	Previous Values
	// Partial says that Previous tells which map keys are ours, but not what was sent.
	Partial bool
	// Current holds decoded live values, or state. It is nil when creating.
	Current Values
	// KeepOmitted keeps the fields that the configuration omits, instead of resetting them.
	KeepOmitted bool
}

// slot is one place in the three trees.
type slot struct{ wanted, earlier, held any }

func (s slot) at(key string) slot {
	return slot{Entry(s.wanted, key), Entry(s.earlier, key), Entry(s.held, key)}
}

func (s slot) wanting(value any) slot { return slot{value, s.earlier, s.held} }

type walk struct {
	scope
	subject       Values   // the resource as it is to be, for computed defaults
	claimed       []*Field // only one item of a list may have these, and the configuration gives them to one
	path          Path
	keeps         bool
	clears        bool // an empty value asks for a reset; unlike keeps, this holds in lists without a key too
	knowsPrevious bool
	immutable     bool
	edited        bool // the user has changed a list on the way here, so an item without an earlier value is theirs
	changes       *[]Change
}

func (w walk) into(step any) walk {
	w.path = w.path.With(step)
	return w
}

func (w walk) scratch() walk {
	w.changes = new([]Change)
	return w
}

func (w walk) note() { *w.changes = append(*w.changes, Change{Path: w.path, Replace: w.immutable}) }

func present(values Values) any {
	if values == nil {
		return nil
	}
	return values
}

// Reconcile merges a configuration, the earlier one and the live values.
func Reconcile(resource *Resource, versions Versions, identity Identity) (Reconciliation, error) {
	w := walk{
		scope:         scope{&converter{identity: identity}, versions.Current},
		keeps:         versions.KeepOmitted,
		clears:        versions.KeepOmitted,
		knowsPrevious: (versions.Previous != nil && !versions.Partial) || versions.Current == nil,
	}.scratch()
	if w.subject = Copy(versions.Config); versions.KeepOmitted {
		w.subject = Overlay(versions.Current, versions.Config)
	}
	for name, text := range identity {
		w.subject[name] = variableValue(resource.Field(name), text)
	}
	others := resource.Root()
	others.Fields = Filter(resource.Fields, func(field *Field) bool { return !slices.Contains(resource.Identity, field.Name) })
	for index, field := range others.Fields {
		if resource.Update == nil && field.UpdateCall == nil && field.Toggle == nil {
			fixed := *field
			fixed.Immutable, others.Fields[index] = true, &fixed
		}
	}
	desired := w.fields(others, slot{versions.Config, present(versions.Previous), present(versions.Current)})
	changes := *w.changes
	for _, name := range resource.Identity {
		if resource.Field(name).Output {
			continue
		}
		wanted, held := identity[name], TextOf(versions.Current[name])
		if wanted != "" && (versions.Current != nil || versions.Config[name] != nil || !isLeftToServer(resource, name)) {
			desired[name] = variableValue(resource.Field(name), wanted)
		}
		if wanted != held && (resource.Field(name).AllowSlashes || wanted != LastSegment(held)) {
			changes = append(changes, Change{Path: Path{name}, Replace: true})
		}
	}
	return Reconciliation{desired, changes, w.subject}, w.err
}

func (w walk) fields(owner *Field, s slot) Values {
	desired := Values{}
	var changed []string
	for _, field := range owner.Fields {
		if field.Output {
			continue
		}
		before, inner := len(*w.changes), w.into(field.Name)
		inner.immutable = w.immutable || field.Immutable
		Put(desired, field.Name, inner.field(field, owner, s))
		if s.held != nil && len(*w.changes) > before {
			w.judgeChanges(field, desired[field.Name], s.at(field.Name), before)
		}
		if len(*w.changes) > before {
			changed = append(changed, field.Name)
		}
	}
	for _, field := range owner.Fields {
		isStale := slices.ContainsFunc(field.RecomputedWith, func(name string) bool { return slices.Contains(changed, name) })
		if isStale && Entry(s.wanted, field.Name) == nil {
			delete(desired, field.Name)
		}
	}
	return desired
}

// judgeChanges lets same_when take back the changes from first on, and replace_when make a replacement of them.
func (w walk) judgeChanges(field *Field, desired any, s slot, first int) {
	if field.Returned != "" {
		s.held = Or(s.held, s.earlier)
	}
	if w.isSameByRule(field, desired, s.held) {
		*w.changes = (*w.changes)[:first]
	} else if field.ReplaceWhen != nil {
		replaces := w.compute("comparing "+field.Name, field.ReplaceWhen, desired, s.held)
		for index := first; index < len(*w.changes); index++ {
			change := &(*w.changes)[index]
			change.Replace, change.Undecided = change.Replace || replaces == true, change.Undecided || replaces == Unknown
		}
	}
}

func (w walk) field(field, owner *Field, parent slot) any {
	s := parent.at(field.Name)
	if field.ClientSide {
		return Or(s.wanted, field.DefaultValue)
	}
	if field.Trigger && s.wanted != nil && w.hasTriggered(field, s) {
		return nil
	}
	if (field.Returned != "" || field.URLOnly) && IsEmptyReply(field, s.held) {
		// With no record of what was sent, a difference cannot be told from none.
		if !w.knowsPrevious && parent.held != nil {
			return s.wanted
		}
		s.held = s.earlier
		if w.knowsPrevious {
			s.held = Or(s.earlier, lastDefaultOf(field, w.current))
		}
	}
	cleared := s.wanted != nil && w.meansUnset(field, s.wanted)
	if w.lacksZero(field, s) {
		w.note()
	}
	if s.wanted != nil && !cleared {
		return w.configured(field, s, AsObject(parent.wanted))
	}
	if hasMoved := slices.Contains(w.claimed, field); hasMoved || w.isDisplaced(field, owner, parent.wanted) {
		if (hasMoved && !isBlank(s.held)) || w.holdsUserValue(field, s.held) {
			w.note()
		}
		return nil
	}
	wasSet := s.earlier != nil && !w.meansUnset(field, s.earlier)
	removed := (w.clears && cleared) || (!w.keeps && wasSet)
	keeps := field.Hidden || (w.keeps && !cleared && parent.held != nil)
	switch {
	case field.Implied && (!keeps || s.earlier != nil):
		return w.value(field, s.wanting(Values{}))
	case field.Shared && (field.Role != "" || !removed):
		return nonEmpty(w.value(field, s.wanting(Values{})))
	case keeps:
		return w.adopt(field, s.held)
	}
	return w.omitted(field, s, removed)
}

func (w walk) hasTriggered(field *Field, s slot) bool {
	sent := []any{s.held}
	// Ansible's earlier values are made up from the task, and are no record of what was sent.
	if !w.clears {
		sent = append(sent, s.earlier)
	}
	if sent = Filter(sent, func(value any) bool { return value != nil }); len(sent) > 0 || field.TriggerResult == "" {
		return slices.ContainsFunc(sent, func(value any) bool { return Equivalent(field, s.wanted, value) })
	}
	return pattern(`(^|\W)` + regexp.QuoteMeta(TextOf(s.wanted)) + `$`).MatchString(TextOf(ValueAt(w.current, field.TriggerResult)))
}

func nonEmpty(value any) any {
	if IsZero(value) {
		return nil
	}
	return value
}

// meansUnset recognises an empty value that asks for the default, where the API cannot tell it from an omitted one.
func (w walk) meansUnset(field *Field, value any) bool {
	switch {
	case !IsZero(value):
		return false
	case field.Kind == Object:
		return w.clears && field.WhenEmpty != "keep" && !field.Implied
	case isNumberOrBool(value):
		return field.WhenEmpty == "unset"
	}
	return field.WhenEmpty != "send" && field.WhenEmpty != "value" && field.Role == ""
}

// isDisplaced reports whether a configured sibling rules this field out, so that its old value must go.
func (w walk) isDisplaced(field, owner *Field, wanted any) bool {
	isChosen := func(path string) bool {
		other, value := FieldAt(owner.Fields, path), ValueAt(wanted, path)
		if other == nil {
			other = field
		}
		isCleared := other.Kind == Object && w.meansUnset(other, value)
		return path != field.Name && value != false && !isCleared && isConfigured(other, value)
	}
	return slices.ContainsFunc(owner.Constraints, func(c Constraint) bool {
		return (c.Kind == "exactly_one_of" || c.Kind == "conflicts") &&
			slices.Contains(c.Fields, field.Name) && slices.ContainsFunc(c.Fields, isChosen)
	})
}

func (w walk) configured(field *Field, s slot, siblings Values) any {
	if !field.isConverted() {
		return w.value(field, s)
	}
	// State keeps the user's spelling, so a converted value is unchanged if either form of it matches.
	asWritten := w.scratch()
	desired := asWritten.value(field, s)
	if s.held == nil && field.isExpandedByRule() {
		if !w.agreesWithAbsence(field, desired) {
			w.note()
		}
		return desired
	}
	wanted := w.canonical(field, s.wanted, siblings)
	if len(*asWritten.changes) > 0 {
		w.value(field, s.wanting(wanted))
	}
	if field.Kind == Object || field.Kind == Map || field.Kind == List {
		return desired
	}
	return s.wanted
}

func (w walk) omitted(field *Field, s slot, removed bool) any {
	if fallback := w.defaultOf(field, w.subject); fallback != nil {
		if field.isExpandedByRule() {
			return w.configured(field, s.wanting(fallback), nil)
		}
		desired := w.value(field, s.wanting(fallback))
		if field.sendsEmpty() || field.Toggle != nil {
			return desired
		}
		return nonEmpty(desired)
	}
	emptyCounts := field.WhenEmpty == "keep" || (field.ZeroCounts() && (field.Nullable || field.ServerDefault != nil))
	holdsSomething := (emptyCounts && s.held != nil) || !IsEmptyReply(field, s.held)
	// A server that merges shows a cleared object as its zeros, and Ansible asks on every run.
	if w.clears && slices.ContainsFunc(field.Fields, func(child *Field) bool { return child.WhenEmpty == "value" }) {
		holdsSomething = w.holdsUserValue(field, s.held)
	}
	if removed && (!holdsSomething || w.isServerDefault(field, s.held)) {
		return nil
	}
	if !removed && !w.holdsUserValue(field, s.held) {
		return w.adopt(field, s.held)
	}
	w.note()
	if field.Toggle != nil {
		return false
	}
	return nil
}

// isLeftToServer: under omit_zeros, a create's body lacks an omitted region or zone that the server reports. The URL tells it.
func isLeftToServer(resource *Resource, name string) bool {
	field := resource.Field(name)
	return resource.OmitZeros && field.WhenOmitted == "keep" && field.Returned == "" && !field.URLOnly
}
