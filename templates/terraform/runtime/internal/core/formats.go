package core

import (
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // time zones must be judged alike on machines that have no tz database
)

var cronFields = []struct {
	low, high int
	names     string
}{
	{0, 59, ""},
	{0, 23, ""},
	{1, 31, ""},
	{1, 12, "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"},
	{0, 7, "sun|mon|tue|wed|thu|fri|sat"},
}

func isCronField(text string, position int) bool {
	field := cronFields[position]
	isBound := func(bound string) bool {
		if isDigits(bound) {
			number, err := strconv.Atoi(bound)
			return err == nil && number >= field.low && number <= field.high
		}
		return bound == "" || (field.names != "" && pattern(`(?i)^(`+field.names+`)[a-z]*$`).MatchString(bound))
	}
	return every(strings.Split(text, ","), func(part string) bool {
		match := pattern(`^(?:\*|(\w+)(?:-(\w+))?)(?:/[1-9]\d*)?$`).FindStringSubmatch(part)
		return match != nil && every(match[1:], isBound)
	})
}

// Google also takes English schedules ("every 2 hours", "1st monday of month 09:00"), which only it can judge.
func isCron(text string) bool {
	if pattern(`(?i)^every\s|\d:\d\d`).MatchString(strings.TrimSpace(text)) {
		return true
	}
	fields := strings.Fields(text)
	valid := len(fields) == len(cronFields)
	for position, field := range fields {
		valid = valid && isCronField(field, position)
	}
	return valid
}

// Case is ignored, as in the other runtimes. Go cannot list its zones, so the usual spellings are tried.
func isTimeZone(name string) bool {
	capitalised := pattern(`(?:^|[/_-])(?:gmt|utc|us\b|[a-z])`).ReplaceAllStringFunc(strings.ToLower(name), strings.ToUpper)
	return slices.ContainsFunc([]string{name, strings.ToUpper(name), capitalised}, func(spelling string) bool {
		_, err := time.LoadLocation(spelling)
		return err == nil && spelling != "" && spelling != "Local"
	})
}

func isJSON(text string) bool {
	_, err := ParseJSON([]byte(text))
	return err == nil
}

func isBase64(text string) bool {
	compact := strings.NewReplacer("\r", "", "\n", "").Replace(text)
	return pattern(`^[\w+/-]*={0,2}$`).MatchString(compact) && len(strings.TrimRight(compact, "="))%4 != 1
}

func isRegion(text string) bool {
	return pattern(`^[a-z][a-z0-9-]*$`).MatchString(text) && !pattern(`\d-[a-z]$`).MatchString(text)
}

func parses(parse func(string) (float64, bool)) func(string) bool {
	return func(text string) bool {
		_, ok := parse(text)
		return ok
	}
}

var formats = map[string]struct {
	accepts  func(string) bool
	expected string
}{
	"base64":    {isBase64, "base64-encoded"},
	"cron":      {isCron, `a schedule of five cron fields, such as "*/5 * * * *"`},
	"duration":  {parses(durationSeconds), `a duration in seconds, such as "3.5s"`},
	"json":      {isJSON, "valid JSON"},
	"region":    {isRegion, "a region such as us-central1, not a zone or a path"},
	"time":      {parses(timeMilliseconds), "an RFC 3339 time, such as 2030-01-31T09:00:00Z"},
	"time_zone": {isTimeZone, "a time zone from the tz database, such as Europe/Paris"},
}
