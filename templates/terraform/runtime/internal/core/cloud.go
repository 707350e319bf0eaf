package core

import "strings"

// Google's own labels and annotations, which a definition need not list.
func isReservedKey(key string) bool {
	return strings.HasPrefix(key, "goog-") || strings.Contains(key, "googleapis.com/")
}
