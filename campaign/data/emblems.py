"""The emblems that a faction can bear, drawn for this project within 30 units of the origin."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Emblem:
    """Three layers of SVG: a dim one, a bright one, and what is cut out of both."""

    name: str
    back: str
    front: str
    cut: str = ""

    @property
    def drawing(self) -> str:
        return f'<g class="back">{self.back}</g>{self.front}<g class="cut">{self.cut}</g>'


def _one(outline: str, transform: str = "scale(1)") -> str:
    return f'<path d="{outline}" transform="{transform}"/>'


def _mirrored(outline: str, transform: str = "") -> str:
    return "".join(_one(outline, f"scale({side} 1) {transform}") for side in (1, -1))


def _turned(outline: str, *angles: int) -> str:
    return "".join(_one(outline, f"rotate({angle})") for angle in angles)


def _disc(x: float, y: float, r: float) -> str:
    return f"M{x} {y - r}a{r} {r} 0 1 0 0 {2 * r}a{r} {r} 0 1 0 0 {-2 * r}Z"


def _ring(outer: int, inner: int) -> str:
    hole = f"M0 {-inner}a{inner} {inner} 0 1 1 0 {2 * inner}a{inner} {inner} 0 1 1 0 {-2 * inner}Z"
    return _disc(0, 0, outer) + hole


def _star(x: int, y: int, r: int) -> str:
    return f"M{x} {y - r}q0 {r} {r} {r}q-{r} 0-{r} {r}q0-{r}-{r}-{r}q{r} 0 {r}-{r}Z"


def _wave(y: int) -> str:
    """Its right half."""
    return f"M0 {y}q3 5 9 5t9-5q3 5 8 5v4q-5 0-8-4q-3 4-9 4t-9-4Z"


_CROWN = "M0-17 7-3 13-11 16 0 25-8 20 12H0ZM0 15H20V20H0Z"
_SWORD = "M0-30 4-23V10H11L13 15H2.2V23L4.5 26 0 30Z"
_DART = "M0 12 7-2 3 0 2-20 0-26-2-20-3 0-7-2Z"

EMBLEMS = {
    "watchtower": Emblem(
        "Watchtower",
        _mirrored("M6 2 19-27 29-16ZM10 12H15V8H20V12H23V8H28V26H10Z"),
        _mirrored("M0-22H3V-17H7V-22H13V-11L9-7 11 20 15 23V27H0Z"),
        _mirrored("M0 12Q4.5 13 4.5 19V28H0Z") + _one(_star(0, -1, 8)),
    ),
    "horned-flame": Emblem(
        "Horned flame",
        _mirrored("M2 28Q27 24 28 0Q28-17 14-28Q21-14 19-3L15-5Q18 12 6 17Z"),
        _one(
            "M1-28Q-9-18-6-8Q-9-9-10-13Q-17 2-11 13Q-7 20 0 23"
            "Q13 17 13 4Q13-3 9-9Q8-5 5-4Q8-15 1-28Z"
        ),
        _one("M0-1Q8 9 0 18Q-8 9 0-1Z"),
    ),
    "spears": Emblem(
        "Falling spears",
        _mirrored("M0 17Q17 17 29 25L26 29Q14 23 0 23Z"),
        _one(_DART, "translate(0 1) scale(1.2)")
        + _mirrored(_DART, "translate(17 4) rotate(12) scale(.9)"),
    ),
    "cleavers": Emblem(
        "Crossed cleavers",
        _one(
            "M-6-24 3-27 9-19 22-14 21-3 26 6 17 15 12 25 0 22-11 26-17 15-26 8-21-3-22-15-11-18Z"
        ),
        _mirrored(
            "M-2.5-31H15V-23L12-21 15-18V-13L12-11 15-8V-4H2.5V24L4 29H-4L-2.5 24Z", "rotate(38)"
        ),
        _mirrored(_disc(3, -25, 2), "rotate(38)"),
    ),
    "spindle": Emblem(
        "Spindle and moon",
        _mirrored("M0 26A26 26 0 0 0 19-18A22 22 0 0 1 0 17Z"),
        _mirrored("M0-30Q2-14 10-4Q2 6 0 30Z") + _mirrored(_star(11, -21, 6)),
        _one("M0-11 4-4 0 3-4-4Z"),
    ),
    "dawn": Emblem(
        "Dawn",
        _mirrored("M0 9H28L25 14H0ZM0 17H20L17 22H0ZM0 25H11L8 29H0Z"),
        _one("M-14 6A14 14 0 1 1 14 6Z")
        + f'<g transform="translate(0 3)">{_turned("M-3-17 0-31 3-17Z", *range(-75, 76, 25))}</g>',
    ),
    "razored-palm": Emblem(
        "Razored palm",
        _one(_ring(25, 22)),
        _one("M-12 1-13-13-17-26Q-8-20-6-1Z")
        + _one("M-5-2-5-17-6-31Q2-22 1-2ZM2-2 4-16 5-29Q11-19 8-1ZM9 0 12-9 17-21Q20-11 14 3Z")
        + _one("M-12 3-2 0 14 5Q14 16 7 21L8 29H-7L-6 22Q-23 14-27-2L-17 7-12 9Z"),
        _one("M1 5Q9 16 1 18Q-7 16 1 5Z"),
    ),
    "crown": Emblem(
        "Crown and sword",
        _mirrored(_SWORD, "scale(1 -1)"),
        _mirrored(_CROWN, "translate(0 4) scale(1 .8)"),
        _one(_star(0, 6, 5)) + _mirrored(_disc(12, 9, 1.8)),
    ),
    "ship": Emblem(
        "Merchant ship",
        _mirrored(_wave(20)) + _one("M-1-30H1L13-27 1-24V10H-1Z"),
        _one("M-15-21H15Q22-9 16 4H-16Q-10-9-15-21Z") + _mirrored("M0 9H17L21 4H28Q25 17 15 19H0Z"),
        _one("M2-16 8-8.5 2-1-4-8.5Z"),
    ),
    "briar": Emblem(
        "Briar rose",
        _one(_ring(24, 21)) + _turned("M-4-23Q1-25 4-30L4-22Z", *range(0, 360, 36)),
        _turned("M0-5-8-12Q-7-20 0-17Q7-20 8-12Z", *range(0, 360, 72)) + _one(_disc(0, 0, 3)),
    ),
    "anvil": Emblem(
        "Mountain and anvil",
        _one("M-30 14-17-13-11-6 0-28 11-8 16-15 30 14Z"),
        _one("M-25 3H-11V1H21V8Q9 9 8 16Q9 21 16 23V27H-13V23Q-5 21-5 16Q-6 12-11 11Q-20 10-25 3Z"),
        _one(_star(0, -10, 7)),
    ),
    "wolf": Emblem(
        "Wolf",
        _mirrored("M0-10 22-10 29 5 23 5 25 15 17 14 15 23 0 28Z"),
        _mirrored("M0-15 8-16 20-29 22-10 19-5 21 4 9 13 6 24 0 26Z"),
        _mirrored("M4 2 7-3 15-6 12 1ZM13-16 18-22 18.5-12ZM0 16H4L0 22Z"),
    ),
    "drowned-skull": Emblem(
        "Drowned skull",
        _mirrored(_wave(13)) + _mirrored(_wave(21)),
        _mirrored("M0-30 5-21 9-26 11-20 17-25 14-14H0ZM0-11H14Q18 2 9 8V15H0Z"),
        _mirrored("M3-2Q7-7 12-4Q12 3 5 2ZM0 3 2.5 8H0ZM2.5 11H4V16H2.5Z"),
    ),
    "banner": Emblem(
        "Banner",
        _mirrored("M0-30 3-25 1.5-23H22V-19H1.5V30H0Z"),
        _mirrored("M0-17H17V23L0 12Z"),
        _one(_star(0, -3, 11)),
    ),
    "shield": Emblem(
        "Shield and swords",
        _mirrored(_SWORD, "rotate(42) scale(1.15)") + _mirrored(_SWORD, "rotate(-42) scale(1.15)"),
        _mirrored("M0-20Q8-15 16-16Q19 12 0 23Z"),
        _mirrored("M0-8 12 1 10 7 0-1Z"),
    ),
    "cog": Emblem(
        "Cog and bolt",
        _one(_ring(23, 16)) + _turned("M-5-21-3.5-29H3.5L5-21Z", *range(0, 360, 36)),
        _one("M7-23-12 4H-2L-7 23 12-5H2Z"),
    ),
    "spider": Emblem(
        "Spider",
        _mirrored("M3-6 13-15 10-29 17-14 4-2ZM4-4 21-8 26-19 24-5 4 0ZM4-1 23 3 28 16 21 6 4 3Z")
        + _mirrored("M3 1 18 12 16 29 14 14 3 6Z"),
        _mirrored("M0-11 2-12 2-18 6-11Q8-3 3 0Q16 9 0 25Z"),
        _mirrored("M0 8 3 6 1 11 3 16 0 14Z"),
    ),
    "oak": Emblem(
        "Great tree",
        _one(_disc(0, -15, 13)) + _mirrored(_disc(13, -10, 11) + _disc(18, 1, 9) + _disc(6, 0, 9)),
        _mirrored("M0-20 2-5 13-14 4 2 19-1 4 9Q3 22 18 27H7L0 24Z"),
    ),
    "wings": Emblem(
        "Winged gem",
        _mirrored("M6-3Q14-20 30-24Q29-13 18-7L28-9Q25 1 16 3L23 4Q18 12 6 11ZM0 15 6 14 0 29Z"),
        _mirrored("M0-17 9-1 0 17Z"),
        _one(_star(0, -1, 6)),
    ),
    "ringed-world": Emblem(
        "Ringed world",
        _one(_disc(0, 0, 18)),
        _one("M17-6C42 0 22 8 0 8S-42 0-17-6C-33 0-14 3 0 3S33 0 17-6Z", "rotate(-22)")
        + _one(_star(-20, -20, 7) + _star(21, 20, 6)),
    ),
}
EMBLEM_CHOICES = [(slug, emblem.name) for slug, emblem in EMBLEMS.items()]
