package provider

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// grantBook keeps one IAM resource's delete from revoking what another wants. Terraform orders a delete only against
// the create of the same instance, so the two can come in either order, at once, or from different processes.
type grantBook struct {
	// wanted has the grants of each configuration that this process has planned. lapsing has those that it is to
	// revoke, and the policies that start empty. Each side writes its own before it reads the other's, so one of them notices.
	wanted, lapsing sync.Map
	// journal is a file with a line for each grant that was applied, since each provider alias is a process of its own.
	journal string
	opened  time.Time
}

func (b *grantBook) open() {
	b.journal, b.opened = filepath.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), "modsmith-grants.log"), time.Now()
}

func note(set *sync.Map, keys ...string) {
	for _, key := range keys {
		set.Store(key, true)
	}
}

func notedIn(set *sync.Map, keys ...string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		_, isNoted := set.Load(key)
		return !isNoted
	})
}

// keyOf names a policy or a grant without disclosing it.
func keyOf(parts ...string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(parts, "\n"))))
}

// announce must come before the policy is read, so that a delete which the read misses finds the lines afterwards.
func (b *grantBook) announce(keys []string) error {
	if err := os.MkdirAll(filepath.Dir(b.journal), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(b.journal, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, time.Now().UnixNano(), strings.Join(keys, " "))
	return errors.Join(err, file.Close())
}

// spared gives those of the grants that a delete must leave. Lines from before its plan are an earlier run's.
func (b *grantBook) spared(keys []string, planned deletion) []string {
	since := b.opened
	if !planned.At.IsZero() && planned.At.Before(since) {
		since = planned.At
	}
	claimed := slices.Concat(planned.Spared, notedIn(&b.wanted, keys...))
	journal, _ := os.ReadFile(b.journal)
	for line := range strings.Lines(string(journal)) {
		stamp, granted, _ := strings.Cut(line, " ")
		if at, _ := strconv.ParseInt(stamp, 10, 64); at >= since.UnixNano() {
			claimed = append(claimed, strings.Fields(granted)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !slices.Contains(claimed, key) })
}
