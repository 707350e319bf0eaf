package core

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
)

// Quoted text, such as a title, is passed over whole, since it may look like a link or a relation.
const nextLink = `(?i)^(?:[^"<]|"(?:[^"\\]|\\.)*"|<[^>]*>)*?<([^>]*)>(?:[^"<]|"(?:[^"\\]|\\.)*")*?;\s*rel\s*=\s*(?:"(?:[^"]* )?next[ "]|next(?:[\s;,]|$))`

// Pager walks the pages of a list. Sending each request belongs to the caller.
type Pager struct {
	// Request asks for the next page. It is nil once the list has ended.
	Request *Request
	Items   []any

	listing             *Listing
	first               Request
	seen, tokens        map[string]bool
	pages, count, total int
}

// NewPager starts at the first page.
func NewPager(subject Subject, listing *Listing) (*Pager, error) {
	first, err := listRequest(subject, listing)
	p := &Pager{Items: []any{}, listing: listing, first: first, seen: map[string]bool{}, tokens: map[string]bool{}}
	if listing.SizeParameter != "" {
		p.first = *p.asking(listing.SizeParameter, float64(listing.Size))
	}
	if p.Request = &p.first; p.isCounted() {
		p.Request = p.nextCounted()
	}
	return p, err
}

// MayBeMissing reports whether "not found" is how this list ends.
func (p *Pager) MayBeMissing() bool {
	return (p.pages == 0 && p.listing.MissingIfEmpty) || (p.pages > 0 && p.isCounted())
}

// Take adds the page that answered Request.
func (p *Pager) Take(page Values, head Head) (err error) {
	if unreached := UnreachedBy(page); unreached != nil {
		return p.failure("is incomplete: the server cannot reach " + strings.Join(unreached, ", "))
	}
	items := AsList(GetPath(page, p.listing.ItemsPath))
	p.pages, p.count, p.Request = p.pages+1, p.count+len(items), nil
	// A server may cap the size, or repeat its last page, so only a page with nothing new is the end.
	fresh := Filter(items, func(item any) bool { return isNew(p.seen, JSON(item)) || !p.isCounted() })
	if total, err := strconv.Atoi(head.Header.Get("X-Total-Count")); err == nil {
		p.total = total
	}
	if p.Items = append(p.Items, fresh...); !p.isCounted() {
		p.Request, err = p.nextNamed(page, head)
	} else if len(fresh) > 0 {
		p.Request = p.nextCounted()
	}
	if err == nil && p.Request == nil {
		return p.End()
	}
	return err
}

// End closes the list. A server that ignores the paging parameter gives the same items again, so only distinct ones count.
func (p *Pager) End() error {
	if p.Request = nil; p.total > len(p.seen) {
		return p.failure("is incomplete: the server counts more items than it gave, so check `paging`")
	}
	return nil
}

func (p *Pager) isCounted() bool { return p.listing.Style == "page" || p.listing.Style == "offset" }

func isNew(seen map[string]bool, key string) bool {
	wasSeen := seen[key]
	seen[key] = true
	return !wasSeen
}

func (p *Pager) nextCounted() *Request {
	if p.listing.Style == "page" {
		return p.asking(p.listing.TokenParameter, float64(p.listing.FirstPage+p.pages))
	}
	return p.asking(p.listing.TokenParameter, float64(p.count))
}

func (p *Pager) nextNamed(page Values, head Head) (*Request, error) {
	token := ""
	if p.listing.NextTokenPath != "" {
		token = TextOf(GetPath(page, p.listing.NextTokenPath))
	} else if found := pattern(nextLink).FindStringSubmatch(strings.Join(head.Header.Values("Link"), ", ")); found != nil {
		token = found[1]
	}
	switch {
	case token == "":
		return nil, nil
	case !isNew(p.tokens, token):
		return nil, p.failure("repeats a page token, so it would never end")
	case p.listing.Style == "link":
		return p.first.following(head, token)
	}
	return p.asking(p.listing.TokenParameter, token), nil
}

func (p *Pager) asking(name string, value any) *Request {
	request := p.first
	if p.listing.InBody {
		request.Body = Copy(request.Body)
		SetPath(request.Body, name, value)
	} else {
		request.URL = WithQuery(request.URL, name, TextOf(value))
	}
	return &request
}

func (p *Pager) failure(fault string) error {
	return fmt.Errorf("the list at %s %s", p.first.URL, fault)
}

// With is the subject with one more URL variable.
func (s Subject) With(name, value string) Subject {
	identity := Identity{}
	maps.Copy(identity, s.Identity)
	identity[name], s.Identity = value, identity
	return s
}
