package core

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

var quantityUnits = map[string]float64{
	"": 1, "n": 1e-9, "u": 1e-6, "m": 1e-3, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
}

func quantity(text string) (float64, bool) {
	match := pattern(`^(\d+\.?\d*|\.\d+)([numkKMGT]|[KMGT]i)?$`).FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseFloat(match[1], 64)
	return number * quantityUnits[match[2]], err == nil
}

func durationSeconds(text string) (float64, bool) {
	seconds, err := strconv.ParseFloat(strings.TrimSuffix(text, "s"), 64)
	return seconds, err == nil && pattern(`^-?\d+(\.\d{1,9})?s$`).MatchString(text)
}

func timeMilliseconds(text string) (float64, bool) {
	instant, err := time.Parse(time.RFC3339Nano, text)
	return float64(instant.UnixMilli()), err == nil && pattern(`^.{10}T\d\d:\d\d:\d\d[^,]`).MatchString(text)
}

// versionParts gives 1, 22, 8, 200 for 1.22.8-gke.200. An alias such as "latest" has none.
func versionParts(text string) (parts []float64) {
	if !pattern(`^v?\d`).MatchString(text) {
		return nil
	}
	for _, digits := range pattern(`\d+`).FindAllString(text, -1) {
		part, _ := strconv.ParseFloat(digits, 64)
		parts = append(parts, part)
	}
	return parts
}

// compareVersions compares on as many parts as limit has.
func compareVersions(version, limit []float64) int {
	padded := make([]float64, len(limit))
	copy(padded, version)
	return slices.Compare(padded, limit)
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func sameNumber(parse func(string) (float64, bool), tolerance float64, a, b string) bool {
	first, firstOK := parse(a)
	second, secondOK := parse(b)
	return firstOK && secondOK && math.Abs(first-second) <= tolerance*math.Abs(first)
}

var standardBase64 = strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "", "\t", "", "\r", "", "\n", "")

func sameSpelling(comparison, wanted, held string) bool {
	switch comparison {
	case "base64":
		return standardBase64.Replace(wanted) == standardBase64.Replace(held)
	case "case":
		return strings.EqualFold(wanted, held)
	case "ip_address":
		return sameAddress(wanted, held)
	case "ip_range":
		return sameRange(wanted, held)
	case "json":
		first, firstErr := ParseJSON([]byte(wanted))
		second, secondErr := ParseJSON([]byte(held))
		return firstErr == nil && secondErr == nil && DeepEqual(first, second)
	case "last_segment":
		return LastSegment(wanted) == LastSegment(held)
	case "minimum_version":
		minimum, version := versionParts(wanted), versionParts(held)
		return minimum == nil || (version != nil && compareVersions(version, minimum) >= 0)
	case "project":
		return sameProject(wanted, held)
	case "quantity":
		return sameNumber(quantity, 1e-12, wanted, held)
	case "time":
		return sameNumber(timeMilliseconds, 0, wanted, held)
	case "trailing_slash":
		return strings.TrimSuffix(wanted, "/") == strings.TrimSuffix(held, "/")
	}
	return false
}

// Equivalent reports whether the server, holding held, has the scalar that the user wants. Absent counts as zero.
func Equivalent(shape *Field, wanted, held any) bool { return equivalentIn(nil, shape, wanted, held) }

// equivalentIn takes the identity that says where a partial name lies. With nil, it may lie anywhere.
func equivalentIn(identity Identity, shape *Field, wanted, held any) bool {
	if wanted == Unknown || held == Unknown {
		return false
	}
	wanted, held = asNumberOf(shape, Or(wanted, ZeroOf(shape))), asNumberOf(shape, Or(held, ZeroOf(shape)))
	if DeepEqual(wanted, held) || slices.Contains(shape.ReadsBackAs[TextOf(wanted)], TextOf(held)) {
		return true
	}
	for _, form := range shape.ReadsBackAs["*"] {
		if strings.Replace(form, "*", TextOf(wanted), 1) == TextOf(held) {
			return true
		}
	}
	a, aIsText := wanted.(string)
	b, bIsText := held.(string)
	switch {
	case !aIsText || !bIsText:
		return false
	case shape.Compare == "duration":
		return sameNumber(durationSeconds, 0, cmp.Or(a, "0s"), cmp.Or(b, "0s"))
	case shape.Kind == JSONText:
		return sameSpelling("json", cmp.Or(a, "null"), cmp.Or(b, "null"))
	case a == "" || b == "":
		return false
	case shape.Compare == "name":
		return sameName(shape, a, b, identity)
	}
	return sameSpelling(shape.Compare, a, b)
}
