// Evaluates the cases of cel-go.test.ts with cel-go.
package main

import (
	"encoding/json"
	"os"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/ext"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func plain(value ref.Val) any {
	switch typed := value.(type) {
	case traits.Mapper:
		entries := map[string]any{}
		for keys := typed.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			entries[key.Value().(string)] = plain(typed.Get(key))
		}
		return entries
	case traits.Lister:
		items := []any{}
		for each := typed.Iterator(); each.HasNext() == types.True; {
			items = append(items, plain(each.Next()))
		}
		return items
	}
	return value.Value()
}

func main() {
	var cases []struct {
		Source    string
		Variables struct {
			I int64
			D float64
			S string
			B bool
			L []int64
			T []string
			M map[string]int64
		}
	}
	must(0, json.Unmarshal(must(os.ReadFile(os.Args[1])), &cases))
	env := must(cel.NewEnv(
		ext.Strings(),
		cel.CrossTypeNumericComparisons(true),
		cel.Variable("i", cel.IntType),
		cel.Variable("d", cel.DoubleType),
		cel.Variable("s", cel.StringType),
		cel.Variable("b", cel.BoolType),
		cel.Variable("l", cel.ListType(cel.IntType)),
		cel.Variable("t", cel.ListType(cel.StringType)),
		cel.Variable("m", cel.MapType(cel.StringType, cel.IntType)),
	))
	var outcomes []map[string]any
	for _, each := range cases {
		tree, issues := env.Compile(each.Source)
		must(0, issues.Err())
		v := each.Variables
		variables := map[string]any{"i": v.I, "d": v.D, "s": v.S, "b": v.B, "l": v.L, "t": v.T, "m": v.M}
		if value, _, err := must(env.Program(tree)).Eval(variables); err != nil {
			outcomes = append(outcomes, map[string]any{"error": err.Error()})
		} else {
			outcomes = append(outcomes, map[string]any{"result": plain(value)})
		}
	}
	must(0, json.NewEncoder(os.Stdout).Encode(outcomes))
}
