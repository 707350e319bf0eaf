"""Runs a module for each move on its input. See test/transcripts/README.md."""

import contextlib
import io
import json
import os
import sys
import urllib.request
from unittest.mock import patch

from ansible.module_utils.testing import patch_module_args
from runtime import modules, timing
from runtime.core.convert import decode
from runtime.core.identity import id_name
from runtime.core.spec import Api, Auth, Resource
from runtime.tests.records import build


class FakeClock:
    now = 0.0
    listener = ""

    def sleep(self, seconds):
        self.now += seconds
        if self.listener:
            urllib.request.urlopen(f"{self.listener}{seconds}").close()


def run(entry_point, api, resource, options):
    output = io.StringIO()
    # A real module has a process, and so an environment, of its own.
    environment = patch.dict(os.environ)
    with contextlib.redirect_stdout(output), patch_module_args(options), environment, contextlib.suppress(SystemExit):
        entry_point(api, resource)
    return json.loads(output.getvalue())


def play(move):
    resource, auth = build(Resource, move["spec"]), build(Auth, move["auth"]) if "auth" in move else None
    api = Api(move["endpoint"], "NO_SUCH_VARIABLE", move.get("scopes", []), auth, move.get("foreignHost", False))
    settings = move.get("settings", {"access_token": "dummy"})
    os.environ.update(GCP_PROJECT=move["project"], GCP_REGION="us-central1")
    options = {**settings, **move.get("config", {})}
    if move["do"] in ("list", "refresh"):
        names = [] if move["do"] == "list" else resource.identity
        asked = {name: value for name, value in options.items() if name in (*names, *settings)}
        result = run(modules.run_info, api, resource, asked)
        found = result.get("resources", [])
        live, more = found[0] if found else None, {"listed": [item["resource_id"] for item in found]}
    else:
        options["state"] = "present" if move["do"] == "apply" else "absent"
        if move["kind"] == "member":
            options[resource.iam.parent_argument] = options.pop(id_name(resource))
        elif move.get("limit"):
            options["wait_timeout"] = move["limit"]
        result = run(
            modules.run_iam_member if move["kind"] == "member" else modules.run_resource, api, resource, options
        )
        live, more = result if "resource_id" in result else None, {"changed": result.get("changed", False)}
    if live and not move.get("requestsOnly"):
        more["values"] = decode(resource, live, {})
    return {"error": result["msg"] if result.get("failed") else "", **more}


clock = FakeClock()
timing.monotonic, timing.sleep, timing.uniform = lambda: clock.now, clock.sleep, lambda _least, most: most
for line in sys.stdin:
    clock.now, clock.listener = 0.0, json.loads(line)["clock"]
    print(json.dumps(play(json.loads(line))), flush=True)
