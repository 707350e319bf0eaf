"""Walks the pages of a list. Sending each request belongs to the caller."""

from __future__ import annotations

import re

from .answers import Head, following
from .replies import unreached_by
from .shaping import Request, Subject, list_request
from .spec import Failure, Listing, Value, Values
from .values import as_list, get_path, set_path, text_of

# Quoted text, such as a title, is passed over whole, since it may look like a link or a relation.
NEXT_LINK = re.compile(
    r'^(?:[^"<]|"(?:[^"\\]|\\.)*"|<[^>]*>)*?<([^>]*)>(?:[^"<]|"(?:[^"\\]|\\.)*")*?'
    r';\s*rel\s*=\s*(?:"(?:[^"]* )?next[ "]|next(?:[\s;,]|$))',
    re.IGNORECASE,
)


def is_new(seen: set[str], key: str) -> bool:
    was_seen = key in seen
    seen.add(key)
    return not was_seen


class Pager:
    def __init__(self, subject: Subject, listing: Listing) -> None:
        self.listing = listing
        self.items: list[Value] = []
        self.seen: set[str] = set()
        self.tokens: set[str] = set()
        self.pages = self.count = self.total = 0
        self.is_counted = listing.style in ("page", "offset")
        self.first = list_request(subject, listing)
        if listing.size_parameter:
            self.first = self.asking(listing.size_parameter, listing.size)
        # The next page, until the list has ended.
        self.request: Request | None = self.next_counted() if self.is_counted else self.first

    @property
    def may_be_missing(self) -> bool:
        """Whether "not found" is how this list ends."""
        return self.is_counted if self.pages else self.listing.missing_if_empty

    def take(self, page: Values, head: Head) -> None:
        if unreached := ", ".join(unreached_by(page)):
            raise self.failure(f"is incomplete: the server cannot reach {unreached}")
        items = as_list(get_path(page, self.listing.items_path))
        self.pages += 1
        self.count += len(items)
        # A server may cap the size, or repeat its last page, so only a page with nothing new is the end.
        fresh = [item for item in items if is_new(self.seen, text_of(item)) or not self.is_counted]
        if (total := head.header("x-total-count")).isdecimal():
            self.total = int(total)
        self.items += fresh
        if self.is_counted:
            self.request = self.next_counted() if fresh else None
        else:
            self.request = self.next_named(page, head)
        if not self.request:
            self.end()

    def end(self) -> None:
        """A server that ignores the paging parameter gives the same items again, so only distinct ones count."""
        self.request = None
        if self.total > len(self.seen):
            raise self.failure("is incomplete: the server counts more items than it gave, so check `paging`")

    def next_counted(self) -> Request:
        position = self.listing.first_page + self.pages if self.listing.style == "page" else self.count
        return self.asking(self.listing.token_parameter, position)

    def next_named(self, page: Values, head: Head) -> Request | None:
        listing, link = self.listing, NEXT_LINK.search(head.header("link"))
        token = text_of(get_path(page, listing.next_token_path)) if listing.next_token_path else link and link[1]
        if not token:
            return None
        if not is_new(self.tokens, token):
            raise self.failure("repeats a page token, so it would never end")
        if listing.style == "link":
            return following(self.first, head, token)
        return self.asking(listing.token_parameter, token)

    def asking(self, name: str, value: str | int) -> Request:
        if not self.listing.in_body:
            return self.first.with_query(name, str(value))
        body = dict(self.first.body or {})
        set_path(body, name, value)
        return self.first._replace(body=body)

    def failure(self, fault: str) -> Failure:
        return Failure(f"The list at {self.first.url} {fault}")
