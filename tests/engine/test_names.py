"""The codes by which a program reads refusals."""

import ast
import re
from pathlib import Path


def test_every_refusal_has_a_code_in_kebab_case():
    root = Path(__file__).parents[2]
    codes = [
        ast.unparse(node.args[0])
        for package in ("campaign", "battles", "magranax")
        for file in (root / package).rglob("*.py")
        if "Refused(" in (source := file.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refused"
    ]
    assert len(codes) > 100
    assert [code for code in codes if not re.fullmatch(r"'[a-z]+(-[a-z]+)*'", code)] == []
