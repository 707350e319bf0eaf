// Runs the cases that languages.ts wrote, inside the Go runtime's module.
package main

import (
	"encoding/json"
	"fmt"
	"os"

	"modsmith/internal/core"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	var cases []struct {
		Expression *core.Expression
		Variables  json.RawMessage
		Changed    core.Values
	}
	text, err := os.ReadFile(os.Args[1])
	check(err)
	check(json.Unmarshal(text, &cases))
	outcomes := []core.Values{}
	for _, each := range cases {
		variables, err := core.ParseJSON(each.Variables)
		check(err)
		result, err := core.Evaluate(each.Expression, core.AsObject(variables), func(path string) any {
			if answer, ok := each.Changed[path]; ok {
				return answer
			}
			return false
		})
		if err != nil {
			outcomes = append(outcomes, core.Values{"error": err.Error()})
		} else {
			outcomes = append(outcomes, core.Values{"result": result})
		}
	}
	fmt.Println(core.JSON(outcomes))
}
