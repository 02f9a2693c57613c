"""Fails on a line that is too long. The formatters leave long text and strings as they are."""

import sys
from pathlib import Path

LIMIT = 120
FILES = ["templates/**/*.html", "static/css/**/*.css", "static/js/**/*.js", "rulesets/**/*.toml"]

too_long = [
    f"{path}:{number}: {len(line)} characters, and the limit is {LIMIT}"
    for pattern in FILES
    for path in sorted(Path().glob(pattern))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    if len(line) > LIMIT
]
sys.exit("\n".join(too_long) or 0)
