package core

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
