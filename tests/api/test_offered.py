"""What a release offered stays. To offer more, add lines to offered.txt, and never remove one."""

import re
from pathlib import Path
from typing import get_args

from campaign.engine.owed import DECISIONS
from campaign.engine.state.army import Status
from campaign.engine.state.attack import AttackKind, Stage
from campaign.engine.state.result import Grade
from magranax.api import battles, campaigns, commands, decisions, fields
from magranax.api.urls import api

OFFERED = Path(__file__).with_name("offered.txt")
ROOT = Path(__file__).parents[2]
LIMITS = ("minimum", "maximum", "minLength", "maxLength", "maxItems", "pattern", "default")


def type_of(schema):
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(type_of, options))
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    name = f"list of {type_of(schema['items'])}" if "items" in schema else schema["type"]
    return schema.get("format", name)


def described(place, schema, required):
    limits = "".join(f", {name} {schema[name]!r}" for name in LIMITS if name in schema)
    yield f"{place}: {type_of(schema)}{'' if required else ', optional'}{limits}"
    for option in [schema, schema.get("items", {}), *schema.get("anyOf", ())]:
        for name in option.get("enum", [option["const"]] if "const" in option else []):
            yield f"{place} = {name}"


def lines():
    description = api.get_openapi_schema()
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            name = route["operationId"]
            [content] = route["responses"][200]["content"].values()
            yield f"{name}: {method.upper()} {path} gives {type_of(content['schema'])}"
            for each in route["parameters"]:
                place = f"{name}, {each['in']} {each['name']}"
                yield from described(place, each["schema"], each["required"])
    for name, schema in description["components"]["schemas"].items():
        for field, inner in schema["properties"].items():
            yield from described(f"{name}.{field}", inner, field in schema.get("required", ()))


def test_the_offered_addresses_fields_and_names_are_those_on_record():
    offered, now = set(OFFERED.read_text().splitlines()), set(lines())
    assert offered - now == set(), "These were promised."
    assert now - offered == set(), "These would be promised for good. If so, record them."


def test_the_codes_of_refusals_that_a_command_can_meet_are_not_renamed():
    """Most are the engine's, where nothing else says that programs depend on them."""
    files = [*ROOT.glob("campaign/**/*.py"), *ROOT.glob("magranax/api/*.py")]
    raised = re.findall(r'Refused\(\s*"([a-z-]+)"', "".join(file.read_text() for file in files))
    assert set(OFFERED.with_stem("offered_refusals").read_text().split()) - set(raised) == set()


def test_all_that_the_engine_can_store_has_an_offered_name():
    kinds = {decisions.RENAMED.get(kind, kind) for kind in DECISIONS}
    assert kinds == set(get_args(decisions.KindName))
    assert set(Status) == set(get_args(campaigns.Army.model_fields["status"].annotation))
    assert [*battles.GRADES, *battles.KINDS, *battles.STATUSES] == [*Grade, *AttackKind, *Stage]


def test_each_command_is_in_the_manual_and_is_told_with_its_decision():
    union, _ = get_args(commands.AnyCommand)
    names = {get_args(each.model_fields["command"].annotation)[0] for each in get_args(union)}
    assert names == {"say-coming", *commands.ANSWERS} == set(get_args(fields.CommandName))
    manual = (ROOT / "docs" / "api.md").read_text()
    assert all(f"| `{name}` |" in manual for name in names)
