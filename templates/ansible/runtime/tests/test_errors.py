import time
from email.utils import formatdate

import pytest
from runtime.errors import ApiError


def test_a_page_is_reduced_to_its_words():
    page = "<!DOCTYPE html><style>p { color: red }</style><title>Error 404</title><p>Not <b>found</b>."
    assert str(ApiError("GET /x", 404, page)) == "GET /x answered 404: Error 404 Not found ."


def test_a_page_is_not_cut_inside_what_may_be_a_secret():
    secret = "s3cret" * 80
    assert str(ApiError("GET /x", 400, f"<p>Bad key {secret}</p><p>More</p>")).endswith(f"Bad key {secret}")


def test_retry_after_may_be_a_date():
    assert ApiError("GET /x", 429, "", formatdate(time.time() + 60, usegmt=True)).retry_after == pytest.approx(
        60, abs=5
    )
    assert ApiError("GET /x", 429, "", "soon").retry_after == 0
