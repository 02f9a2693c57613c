"""The Lucide icons that pages and maps share."""

import json
from pathlib import Path

VENDOR = Path(__file__).parent / "vendor"

# Each is the inside of a 24 by 24 SVG, to be stroked and not filled.
ICONS: dict[str, str] = json.loads((VENDOR / "lucide.json").read_text(encoding="utf-8"))
