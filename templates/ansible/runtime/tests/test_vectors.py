"""The vectors that all three runtimes share. See test/vectors/README.md."""

import json
import os
import re
from pathlib import Path

import pytest
from runtime.core import spec as types
from runtime.core.calls import create_request, follow_up_requests, rewrite_requests, update_requests
from runtime.core.convert import decode, identity_from_object
from runtime.core.former import upgrade
from runtime.core.identity import fill_endpoint, resolve_identity
from runtime.core.observe import observe
from runtime.core.progress import is_gone, operation_progress, readiness
from runtime.core.reconcile import reconcile
from runtime.core.rules import Update, check_rules
from runtime.core.shaping import Subject
from runtime.core.steps import step_request
from runtime.core.validate import validate
from runtime.core.values import deep_equal, format_path
from runtime.tests.records import build

# Ansible has no imports, and no values that are not known yet.
UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
# Nor has it state, and so no deletion protection and no previews.
STATEFUL_KEYS = ("everReady", "blocksDelete", "stable")


def applies(vector):
    expects_more = set(vector["expect"]) - set(STATEFUL_KEYS)
    return expects_more and "importId" not in vector and UNKNOWN not in json.dumps(vector)


def load_vectors():
    path = os.environ.get("MODSMITH_VECTORS")
    if not path:
        pytest.skip("MODSMITH_VECTORS is not set; npm run test:e2e sets it", allow_module_level=True)
    return list(filter(applies, json.loads(Path(path).read_text(encoding="utf-8"))))


def described(problems):
    return sorted(f"{format_path(p.path)} {p.code}{' (warning)' if p.warning else ''}".strip() for p in problems)


def as_json(requests):
    return [
        {"verb": r.verb, "url": r.url, "body": r.body}
        | {"query": r.query or None, "headers": r.headers or None, "async": r.is_async or None}
        for r in requests
    ]


def nulls_in(value, prefix=""):
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from [prefix + key] if item is None else nulls_in(item, f"{prefix}{key}.")


def results(vector):
    spec = build(types.Resource, vector["spec"])
    config, live = vector.get("config"), vector.get("live")

    def identity():
        return resolve_identity(spec, config or {}, vector["defaults"])

    def current():
        return vector.get("current") if live is None else decode(spec, live, identity())

    def merge():
        return reconcile(spec, identity(), config, current(), vector.get("previous"), vector["omitted"] == "keep")

    def requests():
        if live is not None:
            return update_requests(spec, merge(), live, identity())
        desired = merge().desired
        return [create_request(spec, desired, identity()), *follow_up_requests(spec, desired, identity())]

    def progress():
        if "operation" in vector:
            return operation_progress(spec.operation, vector["operation"])
        return readiness(spec.ready, live, vector.get("written", 0))

    return {
        "identity": identity,
        "endpoint": lambda: fill_endpoint(vector["endpoint"], identity()),
        "identityFromObject": lambda: identity_from_object(
            spec, live, identity() if config else vector.get("known", {})
        ),
        "problems": lambda: described(validate(spec, config)),
        "brokenRules": lambda: described(
            check_rules(spec, config, None if live is None else Update(*merge(), current()))
        ),
        "changes": lambda: sorted(format_path(c.path) + (" (replace)" if c.replace else "") for c in merge().changes),
        "requests": lambda: as_json(requests()),
        "nulls": lambda: sorted(nulls_in(requests()[0].body)),
        "rewrite": lambda: as_json(rewrite_requests(spec, merge().desired, live, identity())),
        "state": lambda: observe(spec, current(), config, identity()),
        "progress": lambda: progress().state,
        "detail": lambda: progress().detail,
        "stepRequest": lambda: as_json([step_request(Subject(spec, identity(), config), **vector["call"])])[0],
        "upgraded": lambda: upgrade(spec.fields, config)[0],
        "clashes": lambda: sorted(format_path(former) for former, _current in upgrade(spec.fields, config)[1]),
        "gone": lambda: is_gone(spec, live),
    }


@pytest.mark.parametrize("vector", load_vectors(), ids=lambda vector: vector["name"])
def test_vector(vector):
    computed = results(vector)
    for key, expected in vector["expect"].items():
        if key in STATEFUL_KEYS:
            continue
        if isinstance(expected, dict) and "error" in expected:
            with pytest.raises(types.Failure, match=re.escape(expected["error"])):
                computed[key]()
        elif key == "detail":
            assert [part for part in expected if part not in computed[key]()] == []
        else:
            actual = computed[key]()
            assert deep_equal(actual, expected), f"{key}: {actual} is not {expected}"
