"""Runs hooks. Reads a JSON list of calls, and prints a JSON list of what each returned or raised."""

from __future__ import annotations

import contextlib
import json
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


def load(path: Path) -> ModuleType:
    """The file is in UTF-8, even if it still declares the encoding that it was written in."""
    module = sys.modules[path.stem] = ModuleType(path.stem)
    exec(compile(path.read_text(encoding="utf-8"), path, "exec", dont_inherit=True), module.__dict__)
    return module


def outcome(call: dict[str, Any]) -> dict[str, Any]:
    try:
        hook = getattr(load(Path(call["file"])), call["function"])
    except Exception as cause:
        return {"broken": f"{type(cause).__name__}: {cause}"}
    try:
        return {"value": json.loads(json.dumps(hook(call["input"], call["context"])))}
    except Exception as cause:
        return {"error": str(cause)}


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        outcomes = [outcome(call) for call in json.loads(sys.stdin.buffer.read())]
    print(json.dumps(outcomes))
