package core

import (
	"fmt"
	"slices"
	"strings"
)

// Attempts bounds each kind of retry that no status names.
type Attempts struct{ Unreachable, NoReply, BadReply, Conflict, NotYetShown, InDoubt int }

// Seconds holds waits, and the time limits that a definition does not give.
type Seconds struct{ FirstRetry, LongestRetry, FirstPoll, LongestPoll, ShortestRequest, Read, IAMChange, Aftermath float64 }

// RetryTable says what is retried, how often and for how long. The first of Errors that matches decides.
type RetryTable struct {
	Errors   []RetryRule
	Attempts Attempts
	Seconds  Seconds
}

// ErrorReply is what a retry rule may ask about.
type ErrorReply struct {
	Status  int
	Reasons []string
	Message string
	Body    any
}

// RetryRuleFor gives the first rule that fits an error, a resource's own before the usual ones. fault is a note for
// the error's message, if a rule's expression failed.
func RetryRuleFor(own []RetryRule, reply ErrorReply) (found *RetryRule, fault string) {
	return ruleFor(slices.Concat(own, Retries.Errors), reply)
}

func ruleFor(rules []RetryRule, reply ErrorReply) (found *RetryRule, fault string) {
	reasons := []any{}
	for _, reason := range slices.DeleteFunc(slices.Clone(reply.Reasons), func(reason string) bool { return reason == "" }) {
		reasons = append(reasons, reason)
	}
	self := Values{"status": float64(reply.Status), "reasons": reasons, "message": reply.Message, "body": Or(reply.Body, Values{})}
	for _, rule := range rules {
		if (rule.Status != 0 && rule.Status != reply.Status) || (rule.Reason != "" && !slices.Contains(reply.Reasons, rule.Reason)) ||
			!strings.Contains(strings.ToLower(reply.Message), strings.ToLower(rule.Message)) {
			continue
		}
		if rule.When == nil {
			return &rule, fault
		}
		if holds, err := Evaluate(rule.When, Values{"self": self}, nil); err != nil {
			fault = fmt.Sprintf(" (retry_on: %s)", err)
		} else if holds == true {
			return &rule, fault
		}
	}
	return nil, fault
}
