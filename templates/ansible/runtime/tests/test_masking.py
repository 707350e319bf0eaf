"""Secrets in the places and forms that the modules' own tests do not reach."""

import pytest
from runtime.core.spec import Field, Shape
from runtime.masking import MASK, as_in_api, cut_out, masked

PIN = Field(kind="string", name="pin", sensitive=True)


@pytest.mark.parametrize(
    ("field", "live", "expected"),
    [
        (
            Field(kind="string", name="pin", sensitive=True, api_path="spec.pin", read_path="status.pin"),
            {"spec": {"pin": "a"}, "status": {"pin": "b", "ok": True}},
            {"spec": {"pin": MASK}, "status": {"pin": MASK, "ok": True}},
        ),
        (
            Field(kind="string", name="pin", sensitive=True, read_path="keys[type=own].value"),
            {"keys": [{"type": "public", "value": "a"}, {"type": "own", "value": "b"}]},
            {"keys": [{"type": "public", "value": "a"}, {"type": "own", "value": MASK}]},
        ),
        (
            Field(kind="object", name="login", fields=[PIN], flatten=lambda value, context: value),
            {"login": {"moved": "a"}},
            {"login": MASK},
        ),
        (
            Field(kind="list", name="grid", item=Shape(kind="list", item=Shape(kind="object", fields=[PIN]))),
            {"grid": [[{"pin": 0}, {}]]},
            {"grid": [[{"pin": MASK}, {}]]},
        ),
        (Field(kind="map", name="keys", sensitive=True), {"keys": {"own": "a"}}, {"keys": MASK}),
    ],
)
def test_a_secret_is_masked_wherever_the_api_keeps_it(field, live, expected):
    assert masked(Shape(kind="object", fields=[field]), live, as_in_api) == expected


@pytest.mark.parametrize(
    ("secret", "quoted"),
    [
        ("hush", "aHVzaA=="),
        ("first line\r\nsecond line", "second line"),
        ('{"key": "hush"}', "hush"),
        (123456, "123456"),
    ],
)
def test_a_part_or_an_encoding_of_a_secret_is_cut_out(secret, quoted):
    assert cut_out([secret], f"Bad {quoted}.") == f"Bad {MASK}."


def test_a_very_short_secret_leaves_the_message_readable():
    assert cut_out(["4", True], "answered 400, true") == "answered 400, true"
