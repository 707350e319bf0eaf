"""The kinds of module. Each generated one passes its declarations to a function here."""

from __future__ import annotations

from dataclasses import replace

from .auth import ambient_defaults
from .core.identity import fill_name, id_name, variables_of
from .core.paging import Pager
from .core.shaping import Subject
from .core.spec import Api, Failure, Field, Lookup, Resource, Values
from .core.values import entries, get_path, present, shape_of
from .deletion import policy_option, refuse_if_kept
from .iam import Binding, Grant, change_policy, check_member, read_policy
from .lifecycle import LifeCycle, Mode, Outcome
from .masking import holds_secrets, masked_diff
from .options import ArgumentSpec, offered, offered_within, options_for
from .planning import Wish, is_write_only
from .remote import Remote
from .removal import follow
from .results import at_top_level, guarded, listed_form, managed_form
from .task import Task
from .turns import turn

STATE_OPTION: ArgumentSpec = {"state": {"type": "str", "choices": ["present", "absent"], "default": "present"}}
RESOURCE_OPTIONS: ArgumentSpec = {
    "unset": {"type": "list", "elements": "str"},
    "wait": {"type": "bool", "default": True},
    "wait_timeout": {"type": "int"},
}
GRANT_OPTIONS: ArgumentSpec = {
    **STATE_OPTION,
    "role": {"type": "str", "required": True},
    "condition": {
        "type": "dict",
        "options": {
            "title": {"type": "str", "required": True},
            "expression": {"type": "str", "required": True},
            "description": {"type": "str"},
        },
    },
}


def reading_options(resource: Resource) -> ArgumentSpec:
    return {"return_secrets": {"type": "bool", "default": False}} if holds_secrets(shape_of(resource)) else {}


def writing_options(resource: Resource) -> ArgumentSpec:
    """Those that only some resources have a use for."""
    fields = list(offered_within(shape_of(resource)))
    options: ArgumentSpec = {f"purge_{each.role}": {"type": "bool", "default": False} for each in fields if each.role}
    if any(is_write_only(field) and not field.immutable for field in fields):
        options["update_write_only"] = {"type": "str", "choices": ["always", "on_create"], "default": "always"}
    return {**options, **policy_option(resource)}


def verdict(task: Task, outcome: Outcome, result: Values) -> Values:
    shows_diff = task.module._diff and outcome.changed
    return {**at_top_level(result), "changed": outcome.changed, **({"diff": outcome.diff} if shows_diff else {})}


def run_resource(api: Api, resource: Resource) -> None:
    # An id that the server assigns is an option too, for naming a resource that exists.
    naming = {field.name: field.required for field in resource.fields if field.name in resource.identity}
    fields, own = options_for(resource, {**{field.name: False for field in offered(resource.fields)}, **naming})
    options = {**own, **STATE_OPTION, **RESOURCE_OPTIONS, **reading_options(resource), **writing_options(resource)}
    task = Task(api, options, fields)

    def work() -> Values:
        params, config, checks = task.params, task.read(fields), task.checks(resource)
        remote = task.connect(resource, config)
        life_cycle = LifeCycle(remote, checks, Mode(task.module.check_mode, params["wait"], params["wait_timeout"]))
        with turn("" if task.module.check_mode else fill_name(resource.mutex, remote.identity)):
            if params["state"] == "absent":
                refuse_if_kept(remote, config, params)
                outcome = life_cycle.absent(config)
            else:
                checks.rules_alone(config)
                unset = [follow(resource, path) for path in params["unset"] or []]
                purge = {role: bool(params.get(f"purge_{role}")) for role in ("labels", "annotations")}
                outcome = life_cycle.present(Wish(config, purge, unset, params.get("update_write_only") != "on_create"))
        if outcome.diff:
            outcome = outcome._replace(diff=masked_diff(shape_of(resource), outcome.diff))
        result = {} if outcome.live is None else managed_form(resource, outcome.live, remote.identity)
        operation = present([("operation_name", remote.operation or None)])
        return verdict(task, outcome, {**guarded(resource, result, params), **operation})

    task.run(work)


def run_info(api: Api, resource: Resource) -> None:
    last, listing = id_name(resource), resource.listing
    names = [*resource.identity, *variables_of(listing.url if listing else "")]

    def is_required(field: Field) -> bool:
        return not listing and (field.required or field.output) if field.name == last else field.required

    fields, own = options_for(
        resource, {each.name: is_required(each) for each in resource.fields if each.name in names}
    )
    task = Task(api, {**own, **reading_options(resource)}, fields)

    def work() -> Values:
        config = task.read(fields)
        if listing and not config.get(last):
            remote = task.connect(replace(resource, identity=[name for name in names if name != last]), config)
            remote.resource = resource
            found = remote.listed()
        else:
            remote = task.connect(resource, config)
            live = remote.read()
            found = [] if live is None else [(remote.identity, live)]
        forms = [listed_form(resource, live, identity) for identity, live in found]
        return {"changed": False, "resources": [guarded(resource, form, task.params) for form in forms]}

    task.run(work)


class PolicyTask:
    """A task that names a resource as the IAM modules do."""

    def __init__(self, api: Api, resource: Resource, options: ArgumentSpec) -> None:
        iam, last = resource.iam, id_name(resource)
        if not iam:
            raise ValueError(f"{resource.name} has no IAM policy")
        renamed = [
            replace(field, option=iam.parent_argument, takes_result="path") if field.name == last else field
            for field in resource.fields
        ]
        self.iam, self.parent = iam, replace(resource, fields=renamed)
        naming = {
            each.name: each.name == last and not each.fallback for each in renamed if each.name in resource.identity
        }
        self.fields, own = options_for(self.parent, naming)
        self.task = Task(api, {**own, **options}, self.fields)

    def connect(self) -> Remote:
        return self.task.connect(self.parent, self.task.read(self.fields))

    def condition(self) -> Values | None:
        return dict(entries(self.task.read([Field(name="condition", kind="map")]).get("condition"))) or None

    def change(self, grant: Grant | Binding, members: list[str]) -> Values:
        task = self.task
        for member in members:
            check_member(member)
        outcome = change_policy(
            self.connect(), self.iam, grant, task.params["state"] == "present", task.module.check_mode
        )
        return verdict(task, outcome, {"bindings": [], **(outcome.live or {})})


def run_iam_member(api: Api, resource: Resource) -> None:
    policy = PolicyTask(api, resource, {**GRANT_OPTIONS, "member": {"type": "str", "required": True}})
    role, member = policy.task.params["role"], policy.task.params["member"]
    policy.task.run(lambda: policy.change(Grant(role, member, policy.condition()), [member]))


def run_iam_binding(api: Api, resource: Resource) -> None:
    policy = PolicyTask(api, resource, {**GRANT_OPTIONS, "members": {"type": "list", "elements": "str"}})

    def work() -> Values:
        params = policy.task.params
        # To take the role from everyone must be asked for.
        if params["members"] is None and params["state"] == "present":
            raise Failure("members is required unless state is absent")
        return policy.change(Binding(params["role"], params["members"], policy.condition()), params["members"] or [])

    policy.task.run(work)


def run_iam_policy_info(api: Api, resource: Resource) -> None:
    policy = PolicyTask(api, resource, {})
    policy.task.run(
        lambda: {"bindings": [], **at_top_level(read_policy(policy.connect(), policy.iam)), "changed": False}
    )


def run_lookup(api: Api, lookup: Lookup) -> None:
    task = Task(api, {})

    def work() -> Values:
        project = task.params.get("project") or ambient_defaults()["project"]
        if not project and variables_of(lookup.listing.url):
            raise Failure("project is not set, and there is no default project")
        identity = {"project": project}
        items = task.client().items(Pager(Subject(None, identity), lookup.listing), identity)
        return {
            "changed": False,
            **at_top_level({lookup.result_name: [get_path(each, lookup.value_path) for each in items]}),
        }

    task.run(work)
