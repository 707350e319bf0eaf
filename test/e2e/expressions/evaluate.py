"""Runs the cases that languages.ts wrote, with the Python runtime."""

import json
import sys
from pathlib import Path

from runtime.core import cel
from runtime.tests.records import compiled


def outcome_of(case):
    try:
        changed = case["changed"]
        return {"result": cel.evaluate(case["expression"], case["variables"], lambda path: changed.get(path, False))}
    except cel.ExpressionError as error:
        return {"error": str(error)}


print(json.dumps([outcome_of(case) for case in compiled(json.loads(Path(sys.argv[1]).read_bytes()))]))
