package client

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"modsmith/internal/core"
)

// Time is the clock. Transcripts are replayed with a fake in its place.
var Time = struct {
	Now    func() time.Time
	After  func(time.Duration) <-chan time.Time
	Jitter func(time.Duration) time.Duration
}{time.Now, time.After, func(wait time.Duration) time.Duration { return wait/2 + rand.N(wait/2+1) }}

// Seconds gives a figure of the retry table as a duration.
func Seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }

type limit struct {
	length time.Duration
	end    time.Time
	remedy string
}

// WithLimit starts a step's time limit, which ends its waits but no write in flight. remedy follows the error.
func WithLimit(ctx context.Context, length time.Duration, remedy string) context.Context {
	return context.WithValue(ctx, limit{}, limit{length, Time.Now().Add(length), remedy})
}

// OrLimit starts a time limit unless the step has one.
func OrLimit(ctx context.Context, seconds float64) context.Context {
	if ctx.Value(limit{}) != nil {
		return ctx
	}
	return WithLimit(ctx, Seconds(seconds), "")
}

// Aftermath is a short step that the last one's time limit and interruption do not end.
func Aftermath(ctx context.Context) context.Context {
	return WithLimit(context.WithoutCancel(ctx), Seconds(core.Retries.Seconds.Aftermath), "")
}

func limitOf(ctx context.Context) limit {
	return OrLimit(ctx, core.Retries.Seconds.Read).Value(limit{}).(limit)
}

func (l limit) remaining() time.Duration { return max(l.end.Sub(Time.Now()), 0) }

// Pace sets how long to wait between polls and between retries.
type Pace struct {
	// Poll is a fixed wait between polls. Without it the wait grows.
	Poll time.Duration
	// RetryBase is how long a second of the retry table lasts between retries.
	RetryBase time.Duration
}

// PaceFromEnvironment reads MODSMITH_POLL_INTERVAL_MS and MODSMITH_RETRY_BASE_MS.
func PaceFromEnvironment() Pace {
	read := func(name string) time.Duration {
		count, err := strconv.ParseFloat(os.Getenv(name), 64)
		if err != nil || count < 0 {
			return 0
		}
		return max(time.Duration(count*float64(time.Millisecond)), time.Microsecond)
	}
	return Pace{Poll: read("MODSMITH_POLL_INTERVAL_MS"), RetryBase: read("MODSMITH_RETRY_BASE_MS")}
}

func (p Pace) scaled(seconds float64) time.Duration {
	return time.Duration(seconds * float64(cmp.Or(p.RetryBase, time.Second)))
}

// AwaitPoll waits before a poll, counted from 1.
func (p Pace) AwaitPoll(ctx context.Context, round int, awaited string) error {
	table := core.Retries.Seconds
	return sleep(ctx, cmp.Or(p.Poll, Seconds(min(table.FirstPoll*math.Pow(1.5, float64(round-1)), table.LongestPoll))), awaited)
}

// BackOff waits after an attempt, counted from 1.
func (p Pace) BackOff(ctx context.Context, attempt int, awaited string) error {
	return sleep(ctx, p.backoff(attempt), awaited)
}

func (p Pace) backoff(attempt int) time.Duration {
	table := core.Retries.Seconds
	return Time.Jitter(p.scaled(min(table.FirstRetry*math.Pow(2, float64(attempt-1)), table.LongestRetry)))
}

// BeforeRetry backs off, for at least as long as the server asked.
func (p Pace) BeforeRetry(ctx context.Context, attempt int, failure *Error) error {
	if failure.retryAfter > limitOf(ctx).remaining() {
		failure.Message += fmt.Sprintf("\nThe server asks for a wait of %s, which is past the time limit.", failure.retryAfter.Round(time.Second))
		return failure
	}
	return sleep(ctx, max(failure.retryAfter, p.backoff(attempt)), "to retry after: "+failure.Error())
}

// Settle waits for an API that is slow to show a write.
func (p Pace) Settle(ctx context.Context, seconds int) error {
	if seconds == 0 {
		return nil
	}
	return sleep(ctx, p.scaled(float64(seconds)), "for the change to settle")
}

func sleep(ctx context.Context, wait time.Duration, awaited string) error {
	step := limitOf(ctx)
	if step.remaining() == 0 {
		return fmt.Errorf("timed out after %gs while waiting %s%s", step.length.Seconds(), awaited, step.remedy)
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%w while waiting %s", context.Cause(ctx), awaited)
	case <-Time.After(min(wait, step.remaining())):
		return nil
	}
}
