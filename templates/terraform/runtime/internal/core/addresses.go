package core

import (
	"net/netip"
	"strings"
)

// rangeOf takes an address without a prefix length for the range of only itself.
func rangeOf(text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := netip.ParsePrefix(text)
	return prefix
}

// sameAddress counts a prefix length only if both have one.
func sameAddress(a, b string) bool {
	first, second := rangeOf(a), rangeOf(b)
	haveLengths := strings.Contains(a, "/") && strings.Contains(b, "/")
	return first.IsValid() && first.Addr() == second.Addr() && (!haveLengths || first == second)
}

// sameRange does not count the bits beyond the prefix.
func sameRange(a, b string) bool {
	return rangeOf(a).IsValid() && rangeOf(a).Masked() == rangeOf(b).Masked()
}
