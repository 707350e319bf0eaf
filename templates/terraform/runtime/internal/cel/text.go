package cel

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

func converted[T any](value T, err error, name string) any {
	if err != nil {
		return Fault("the text cannot be converted to " + name)
	}
	return value
}

// ToInt is int().
func ToInt(value any) any {
	switch typed := value.(type) {
	case int64:
		return typed
	case float64:
		if math.Abs(typed) < 1<<63 {
			return int64(typed)
		}
		return overflow
	}
	return with(value, func(text string) any {
		number, err := strconv.ParseInt(text, 10, 64)
		return converted(number, err, "int")
	})
}

// ToDouble is double().
func ToDouble(value any) any {
	switch typed := value.(type) {
	case int64:
		return float64(typed)
	case float64:
		return typed
	case json.Number:
		number, _ := typed.Float64()
		return number
	}
	return with(value, func(text string) any {
		number, err := strconv.ParseFloat(text, 64)
		if strings.ContainsAny(text, "xX_") { // Go's own spellings of a number
			err = strconv.ErrSyntax
		}
		return converted(number, err, "double")
	})
}

// ToBool is bool().
func ToBool(value any) any {
	if is[bool](value) {
		return value
	}
	return with(value, func(text string) any {
		flag, err := strconv.ParseBool(text)
		return converted(flag, err, "bool")
	})
}

// ToText is string().
func ToText(value any) any {
	switch typed := value.(type) {
	case string:
		return typed
	case int64:
		return strconv.FormatInt(typed, 10)
	case float64:
		return strconv.FormatFloat(typed, 'g', -1, 64)
	}
	return with(value, strconv.FormatBool)
}

// StartsWith is startsWith().
func StartsWith(text, start any) any { return withBoth(text, start, strings.HasPrefix) }

// EndsWith is endsWith().
func EndsWith(text, end any) any { return withBoth(text, end, strings.HasSuffix) }

// Contains is contains().
func Contains(text, part any) any { return withBoth(text, part, strings.Contains) }

// Matches is matches(). The generator has checked the pattern.
func Matches(text any, pattern string) any {
	return with(text, regexp.MustCompile(pattern).MatchString)
}

// Trim is trim().
func Trim(text any) any { return with(text, strings.TrimSpace) }

func shiftLetters(text any, from, to rune) any {
	return with(text, func(text string) string {
		return strings.Map(func(letter rune) rune {
			if letter < from || letter >= from+26 {
				return letter
			}
			return letter - from + to
		}, text)
	})
}

// LowerAscii is lowerAscii().
func LowerAscii(text any) any { return shiftLetters(text, 'A', 'a') }

// UpperAscii is upperAscii().
func UpperAscii(text any) any { return shiftLetters(text, 'a', 'A') }

var (
	versionStart = regexp.MustCompile(`^v?\d`)
	digits       = regexp.MustCompile(`\d+`)
)

// VersionAtMost compares on as many numbers as the limit has. An alias such as "latest" is no version.
func VersionAtMost(text any, limit string) any {
	return with(text, func(text string) bool {
		version := digits.FindAllString(text, -1)
		order := 0.0
		for position, part := range digits.FindAllString(limit, -1) {
			most, _ := strconv.ParseFloat(part, 64)
			held, _ := strconv.ParseFloat(optional(version[min(position, len(version)):], "0"), 64)
			if order = held - most; order != 0 {
				break
			}
		}
		return versionStart.MatchString(text) && order <= 0
	})
}

func optional[T any](given []T, fallback T) T {
	if len(given) > 0 {
		return given[0]
	}
	return fallback
}

// count fits a limit into an int, which may have 32 bits. A negative one is no limit.
func count(most any) int { return int(max(-1, min(most.(int64), math.MaxInt32))) }

// Split is split(), which may be given the most pieces to make.
func Split(text, separator any, limit ...any) any {
	most := optional[any](limit, int64(-1))
	if !allAre[string]([]any{text, separator}) || !is[int64](most) {
		return misfit(text, separator, most)
	}
	var pieces []any
	for _, piece := range strings.SplitN(text.(string), separator.(string), count(most)) {
		pieces = append(pieces, piece)
	}
	return pieces
}

// Replace is replace(), which may be given the most replacements to make.
func Replace(text, old, replacement any, limit ...any) any {
	most := optional[any](limit, int64(-1))
	if !allAre[string]([]any{text, old, replacement}) || !is[int64](most) {
		return misfit(text, old, replacement, most)
	}
	return strings.Replace(text.(string), old.(string), replacement.(string), count(most))
}

// Join is join(), which may be given a separator.
func Join(list any, separator ...any) any {
	return withBoth(list, optional[any](separator, ""), func(items []any, separator string) any {
		if !allAre[string](items) {
			return misfit(items...)
		}
		texts := make([]string, len(items))
		for position, item := range items {
			texts[position] = item.(string)
		}
		return strings.Join(texts, separator)
	})
}

// Substring is substring(), by code points, which may be given an end.
func Substring(text, start any, end ...any) any {
	whole, isText := text.(string)
	characters := []rune(whole)
	last := optional[any](end, int64(len(characters)))
	if !isText || !allAre[int64]([]any{start, last}) {
		return misfit(text, start, last)
	}
	from, to := start.(int64), last.(int64)
	if from < 0 || from > to || to > int64(len(characters)) {
		return outOfRange
	}
	return string(characters[from:to])
}

// ToBase64 is toBase64().
func ToBase64(text any) any {
	return with(text, func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) })
}

var base64Text = regexp.MustCompile(`^[\w+/-]*={0,2}$`)

// FromBase64 is fromBase64(). Either alphabet will do, with or without padding. The bytes must be UTF-8.
func FromBase64(text any) any {
	return with(text, func(text string) any {
		bytes, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text))
		if err != nil || !base64Text.MatchString(text) || !utf8.Valid(bytes) {
			return Fault("the text cannot be converted to string")
		}
		return string(bytes)
	})
}
