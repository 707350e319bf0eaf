"""URL templates, and the variables that fill them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Callable
from urllib.parse import quote

from .names import without_host
from .spec import Failure, Field, Identity, Resource, Values
from .values import field_at, text_of

# {{%x}} may hold slashes. {{*x}}, which the generator writes in ids, may be empty.
VARIABLE = re.compile(r"\{\{([%*]?)(\w+)\}\}")


def variables_of(template: str) -> list[str]:
    return list(dict.fromkeys(match[2] for match in VARIABLE.finditer(template)))


def path_of(url: str) -> str:
    return url.partition("?")[0]


def id_name(resource: Resource) -> str:
    """The variable that tells one resource from the others in its collection."""
    return ["", *variables_of(name_path(resource))][-1]


def name_path(resource: Resource) -> str:
    """The template of the resource's whole name. That is not escaped, so there allow_slashes spans segments."""
    path = resource.nesting.name_path if resource.nesting else path_of(resource.read.url)
    for name in (field.name for field in resource.fields if field.allow_slashes):
        path = path.replace("{{" + name + "}}", "{{%" + name + "}}")
    return path


def substitute(template: str, identity: Identity, encode: Callable[[str, bool], str]) -> str:
    def fill(match: re.Match[str]) -> str:
        if match[1] == "*":
            return identity.get(match[2], "")
        if not identity.get(match[2]):
            raise Failure(f"{match[2]} has no value, and {template} needs one")
        return encode(identity[match[2]], match[1] != "")

    return VARIABLE.sub(fill, template)


def fill_name(template: str, identity: Identity) -> str:
    """Fills a template for an id or a name in a body."""
    return substitute(template, identity, lambda value, slashes: value)


def escape_variable(value: str, slashes: bool) -> str:
    # A path may hold an id whose own slashes are escaped already.
    if slashes and "%2F" in value:
        return "%2F".join(escape_variable(part, True) for part in value.split("%2F"))
    segments = value.split("/") if slashes else [value]
    for segment in segments:
        # Clients resolve these two even when they are escaped, which would address another resource.
        if segment in (".", ".."):
            raise Failure(f'"{segment}" cannot be part of a name')
    return "/".join(quote(segment, safe="") for segment in segments)


def fill_url(template: str, identity: Identity) -> str:
    """A query parameter whose variable has no value is left out."""
    pairs = template.partition("?")[2].split("&")
    query = "&".join(pair for pair in pairs if pair and all(map(identity.get, variables_of(pair))))
    return substitute("?".join(filter(None, [path_of(template), query])), identity, escape_variable)


def location_in_paths(identity: Identity) -> str:
    matches = (re.search("(?:^|/)locations/([^/]+)", identity[name]) for name in sorted(identity))
    return next((match[1] for match in matches if match), "")


def fill_endpoint(endpoint: str, identity: Identity) -> str:
    """Fills a base URL's regional variable, from a parent's path if need be. Without one the global host is used."""

    def fill(match: re.Match[str]) -> str:
        name, hyphen = match[1], match[2]
        value = identity.get(name) or location_in_paths(identity)
        if not value:
            return "" if hyphen else "global"
        # The value becomes part of a host name, where anything else could send the token to a stranger.
        if not re.fullmatch("[a-z0-9-]+", value):
            raise Failure(f'{name} "{value}" is not a valid location')
        return value + hyphen

    return re.sub(r"\{\{(\w+)\}\}(-?)", fill, endpoint)


def match_template(template: str, text: str) -> Identity | None:
    pattern = "".join(
        re.escape(part) if index % 2 == 0 else "(.+)" if part.startswith("{{%") else "([^/]+)"
        for index, part in enumerate(re.split(r"(\{\{%?\w+\}\})", template))
    )
    match = re.fullmatch(pattern, text)
    return {place[2]: value for place, value in zip(VARIABLE.finditer(template), match.groups())} if match else None


def url_variables(resource: Resource) -> list[str]:
    methods = [resource.create, resource.read, resource.update, resource.delete]
    calls = [*methods, resource.listing, resource.operation, *(field.update_call for field in resource.fields)]
    templates = [resource.id_format, *(call.url for call in calls if call)]
    names = [*resource.identity, *variables_of(" ".join(templates))]
    return [name for name in dict.fromkeys(names) if field_at(resource, name)]


def paths_of_parent(resource: Resource, name: str) -> list[str]:
    """The templates of the path that ends in a variable, and of each end of that path."""
    segments, variable = name_path(resource).split("/"), "{{" + name + "}}"
    end = segments.index(variable) if variable in segments else 0
    return ["/".join(segments[start : end + 1]) for start in range(end)]


def parts_of_whole_name(resource: Resource, name: str, value: str) -> Identity:
    """The parts of a whole path that was written where a short id goes. A parent's id may be other text too."""
    # Where the query holds the id, the whole path is the parent's.
    is_parent = name != id_name(resource) or "={{" in resource.read.url
    formats = [*resource.import_formats, *(resource.iam.import_formats if resource.iam else [])]
    for template in paths_of_parent(resource, name) if is_parent else formats:
        parts = match_template(template, without_host(value)) if re.search(r"(^|/)[^{/]", template) else None
        if parts is not None:
            return parts
    if is_parent or "{{%" + name + "}}" in resource.read.url:
        return {}
    raise Failure(f'{name} "{value}" is neither a short id nor a path like {resource.id_format}')


def is_assignable(resource: Resource, field: Field) -> bool:
    """Whether the server gives this URL variable its value, always or when users give none."""
    is_needed = field.name in variables_of(path_of(resource.create.url))
    return field.output or (field.when_omitted == "keep" and not field.fallback and not is_needed)


def fallback_of(field: Field, defaults: Mapping[str, str]) -> str:
    """What the environment's settings give a URL variable that is not set."""
    setting, zone = defaults.get(field.fallback or "", ""), defaults.get("zone", "")
    if setting or field.fallback != "region":
        return setting
    return zone if field.allow_zone else re.sub("-[a-z]$", "", zone)


def addressable(resource: Resource, identity: Identity) -> Identity:
    """A create's URL may lack the id, and would then make a resource that no later request can reach."""
    for name in resource.identity:
        value = identity.get(name, "")
        try:
            escape_variable(value, "{{%" + name + "}}" in resource.read.url)
        except Failure as cause:
            raise Failure(f'{name} "{value}" cannot be put in a URL, so choose another') from cause
    return identity


def resolve_identity(resource: Resource, config: Values, defaults: Mapping[str, str]) -> Identity:
    """The URL variables of a configuration.

    The id, or a parent's, may be a whole path, whose parts must then agree with the other fields. An id that the
    server assigns may be absent.
    """
    variables = url_variables(resource)
    found = {name: text_of(config.get(name)) for name in variables if text_of(config.get(name))}
    for holder in variables_of(name_path(resource)):
        whole, id_field = found.get(holder, ""), field_at(resource, holder)
        is_path = "/" in whole and not (id_field and id_field.allow_slashes)
        for name, part in parts_of_whole_name(resource, holder, whole).items() if is_path else ():
            given = part if name == holder else found.get(name, part)
            if given != part and not (name == "project" and part.isdigit()):
                raise Failure(f'{holder} "{whole}" is in {name} "{part}", but {name} is "{given}"')
            found[name] = given
    zone = found.get("zone", "")
    for field in (field for field in resource.fields if field.name in variables):
        settings = {"zone": zone} if field.name == "region" and re.search("-[a-z]$", zone) else defaults
        value = found.get(field.name) or fallback_of(field, settings) or text_of(field.default_value)
        if value:
            found[field.name] = value
        elif field.name in resource.identity and not is_assignable(resource, field):
            no_default = f", and there is no default {field.fallback}" if field.fallback else ""
            raise Failure(f"{field.name} is not set{no_default}")
    for name in resource.places:
        settings = {"zone": found["zone"]} if "zone" in found else defaults
        by_default = settings.get(name) or re.sub("-[a-z]$", "", settings.get("zone", ""))
        if place := text_of(config.get(name)).rpartition("/")[2] or by_default:
            found[name] = place
    return addressable(resource, found)
