"""One army list of our own making, in each format. It is 4 units and 505 points."""

import io
import json
import zipfile
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

RULES_TEXT = "Words that belong to the publisher."


def pick(name, kind, points=0, *parts, number=1, category=None):
    found = {"name": name, "type": kind, "number": number, "selections": list(parts)}
    found["costs"] = [{"name": " PL", "value": 7}, {"name": "pts", "value": points}]
    found["rules"] = [{"name": "A rule", "description": RULES_TEXT}]
    if category:
        found["categories"] = [
            {"name": "Infantry", "primary": False},
            {"name": category, "primary": True},
        ]
    return found


def roster(*selections, total=0, allies=()):
    force = {"selections": list(selections), "forces": [{"selections": list(allies)}]}
    return {"name": "Test", "costs": [{"name": "pts", "value": total}], "forces": [force]}


ROSTER = roster(
    pick("Battle size", "upgrade", category="Configuration"),
    pick("Grand Überboss", "model", 80, pick("Claw", "upgrade", 25), category="HQ"),
    pick(
        "Mob",
        "unit",
        0,
        pick("Lad", "model", 171, pick("Axe", "upgrade", 19, number=19), number=19),
        pick("Leader", "model", 10),
        category="Troops",
    ),
    pick("Bikers", "unit", 0, pick("Biker", "model", 75, number=3), category="Fast Attack"),
    allies=[pick("Wagon", "model", 125, category="Vehicle")],
    total=505,
)
UNITS = [
    ("Grand Überboss", "primary_hq", 1, 105),
    ("Mob", "basic", 20, 200),
    ("Bikers", None, 3, 75),
    ("Wagon", "support", 1, 125),
]
CSV = """Name,Role,Models,Points
Grand Überboss,HQ,1,105
Mob,Troops,20,200
Bikers,Fast Attack,3,75
Wagon,Support,1,125
"""


def as_json(tree=ROSTER):
    return json.dumps({"roster": tree}).encode()


def as_ros(tree=ROSTER):
    def fill(element, node):
        for key, value in node.items():
            if isinstance(value, list):
                group = SubElement(element, key)
                for each in value:
                    fill(SubElement(group, key.replace("ies", "y").removesuffix("s")), each)
            else:
                element.set(key, value if isinstance(value, str) else json.dumps(value))
        return element

    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    return tostring(fill(root, tree), encoding="utf-8", xml_declaration=True)


def as_rosz(content=None):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Test.ros", content or as_ros())
    return out.getvalue()


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def column(checked, key):
    return [unit[key] for unit in checked["units"]]
