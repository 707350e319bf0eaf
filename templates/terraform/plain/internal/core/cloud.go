package core

// No label is the server's unless the definition says so.
func isReservedKey(string) bool { return false }
