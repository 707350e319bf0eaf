import pytest
from runtime.core.spec import Failure
from runtime.iam import Binding, Grant

WEEKDAYS = {"title": "weekdays", "expression": "request.time.getDayOfWeek() < 5"}


def test_a_condition_makes_another_binding():
    bindings = [{"role": "r", "members": ["user:a@example.com"]}]
    added = Grant("r", "user:a@example.com", WEEKDAYS).applied_to(bindings, granted=True)
    assert added == [*bindings, {"role": "r", "condition": WEEKDAYS, "members": ["user:a@example.com"]}]
    assert Grant("r", "user:a@example.com").applied_to(added, granted=False) == added[1:]


def test_case_counts_in_principals_but_not_in_addresses():
    bindings = [{"role": "r", "members": ["user:a@example.com", "principal://pool/a"]}]
    assert Grant("r", "user:A@Example.com").applied_to(bindings, granted=True) is bindings
    assert Grant("r", "principal://pool/A").applied_to(bindings, granted=False) is bindings


def test_a_member_is_revoked_from_every_binding_of_the_role():
    bindings = [{"role": "r", "members": ["allUsers"]}, {"role": "r", "members": ["allUsers", "domain:example.com"]}]
    left = Grant("r", "allUsers").applied_to(bindings, granted=False)
    assert left == [{"role": "r", "members": ["domain:example.com"]}]


def test_a_binding_replaces_the_members_of_its_own_role_and_condition():
    others = [{"role": "q", "members": ["allUsers"]}, {"role": "r", "condition": WEEKDAYS, "members": ["allUsers"]}]
    bindings = [{"role": "r", "members": ["user:a@example.com"]}, *others, {"role": "r", "members": ["allUsers"]}]
    assert Binding("r", ["allUsers", "user:A@example.com"]).applied_to(bindings, granted=True) is bindings
    changed = Binding("r", ["domain:example.com"]).applied_to(bindings, granted=True)
    assert changed == [*others, {"role": "r", "members": ["domain:example.com"]}]
    assert Binding("r", None).applied_to(bindings, granted=False) == others
    assert Binding("r", []).applied_to(others, granted=True) is others


def test_a_binding_is_not_revoked_from_members_that_it_does_not_name():
    bindings = [{"role": "r", "members": ["user:a@example.com", "user:b@example.com"]}]
    for members in (["user:a@example.com"], []):
        with pytest.raises(Failure, match=r"also held by .*user:b@example\.com"):
            Binding("r", members).applied_to(bindings, granted=False)
    everyone = Binding("r", ["user:A@example.com", "user:b@example.com", "allUsers"])
    assert everyone.applied_to(bindings, granted=False) == []
