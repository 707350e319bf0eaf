"""Runs hooks. Reads a JSON list of calls, and prints a JSON list of what each returned or raised."""

from __future__ import annotations

import contextlib
import json
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


class CallError(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class ScriptedClient:
    """Records each call, and gives the case's next answer."""

    def __init__(self, answers: list[dict[str, Any]]) -> None:
        self.answers = iter(answers)
        self.calls: list[Any] = []

    def send(self, method: str, path: str, body: Any = None, *, wait: bool = False, repeatable: bool = False) -> Any:
        call = {"method": method, "path": path, "body": body, "wait": wait or None, "repeatable": repeatable or None}
        self.calls.append(json.loads(json.dumps({key: value for key, value in call.items() if value is not None})))
        answer: dict[str, Any] = next(self.answers, {"reply": {}, "status": 0})
        if answer["status"]:
            raise CallError(f"{method} {path}: HTTP {answer['status']}", answer["status"])
        return answer["reply"]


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
    result: dict[str, Any] = {"value": None}
    try:
        if "answers" in call:
            client = ScriptedClient(call["answers"])
            result["calls"] = client.calls
            hook(call["input"], {**call["context"], "client": client})
        else:
            result["value"] = json.loads(json.dumps(hook(call["input"], call["context"])))
    except Exception as cause:
        result["error"] = str(cause)
    return result


if __name__ == "__main__":
    offered = sys.modules["modsmith.ansible"] = ModuleType("modsmith.ansible")
    offered.__dict__.update(CallError=CallError, HookClient=ScriptedClient, StepContext=dict)
    with contextlib.redirect_stdout(sys.stderr):
        outcomes = [outcome(call) for call in json.loads(sys.stdin.buffer.read())]
    print(json.dumps(outcomes))
