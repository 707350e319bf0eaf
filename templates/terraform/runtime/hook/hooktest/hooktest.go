// Package hooktest runs the cases that override files list for their hooks.
package hooktest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"modsmith/hook"
	"modsmith/internal/core"
)

// Case is one call of a hook and what it must give.
type Case struct {
	Input    any
	Context  hook.Context
	Expected any
	// Fails says that the hook must return an error, which holds the text of Error.
	Fails bool
	Error string
}

// Run fails the test unless the hook does what the case says.
func Run(t *testing.T, title string, run hook.Func, c Case) {
	t.Helper()
	got, err := core.CallHook(run, c.Input, c.Context)
	switch {
	case c.Fails && err == nil:
		t.Errorf("%s: expected an error with %q, got %s", title, c.Error, core.JSON(got))
	case c.Fails && !strings.Contains(err.Error(), c.Error):
		t.Errorf("%s: expected an error with %q, got the error %q", title, c.Error, err)
	case !c.Fails && err != nil:
		t.Errorf("%s: expected %s, got the error %q", title, core.JSON(c.Expected), err)
	case !c.Fails && !core.DeepEqual(got, c.Expected):
		t.Errorf("%s: expected %s, got %s", title, core.JSON(c.Expected), core.JSON(got))
	}
}

// Answer is what a call returns, or the status that it fails with.
type Answer struct {
	Reply  any
	Status int
}

// StepCase is one run of a post_create or pre_delete hook: the calls that it must make, and the answer to each.
type StepCase struct {
	Input   any
	Context hook.StepContext
	Calls   any
	Answers []Answer
	Fails   bool
	Error   string
}

// RunStep fails the test unless the hook does what the case says. Nothing is sent.
func RunStep(t *testing.T, title string, run hook.Step, c StepCase) {
	t.Helper()
	calls := []any{}
	c.Context.Client = func(call hook.Call) ([]byte, error) {
		text, err := json.Marshal(call)
		if err != nil {
			return nil, err
		}
		made, _ := core.ParseJSON(text)
		answer := Answer{Reply: core.Values{}}
		if len(calls) < len(c.Answers) {
			answer = c.Answers[len(calls)]
		}
		if calls = append(calls, made); answer.Status != 0 {
			return nil, &hook.CallError{Message: fmt.Sprintf("%s %s: HTTP %d", call.Method, call.Path, answer.Status), Status: answer.Status}
		}
		return []byte(core.JSON(answer.Reply)), nil
	}
	err := run([]byte(core.JSON(c.Input)), c.Context)
	if !core.DeepEqual(calls, c.Calls) {
		t.Errorf("%s: expected the calls %s, got %s", title, core.JSON(c.Calls), core.JSON(calls))
	}
	Run(t, title, func([]byte, hook.Context) ([]byte, error) { return []byte("null"), err }, Case{Fails: c.Fails, Error: c.Error})
}
