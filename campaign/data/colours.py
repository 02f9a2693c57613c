"""The twelve player colours, each with a mark so that nothing rests on colour alone.

The values lie as far apart as the dark page allows under all three kinds of colour blindness.
static/css/base.css repeats them as the classes `c-<slug>`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Colour:
    slug: str
    rgb: str
    mark: str
    path: str  # the mark's outline, within 10 units of the origin

    @property
    def name(self) -> str:
        return f"{self.slug.capitalize()} {self.mark}"


COLOURS = {
    colour.slug: colour
    for colour in (
        Colour("gold", "#ffd831", "chevron", "M0-9 9 0V9L0 1-9 9V0Z"),
        Colour("red", "#f72e33", "triangle", "M0-9 10 8H-10Z"),
        Colour("blue", "#4d77ff", "square", "M-7.5-7.5h15v15h-15Z"),
        Colour("green", "#43c372", "circle", "M0-8a8 8 0 1 0 0 16A8 8 0 1 0 0-8Z"),
        Colour("white", "#ffffff", "diamond", "M0-10 8 0 0 10-8 0Z"),
        Colour("teal", "#16dce8", "cross", "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6Z"),
        Colour("violet", "#be90ff", "crescent", "M6-7.5A9 9 0 1 0 6 7.5 7.6 7.6 0 0 1 6-7.5Z"),
        Colour("orange", "#ff8814", "bolt", "M4-10-8 2h6l-2 8L8-2H2Z"),
        Colour("pink", "#ffa4b3", "hourglass", "M-8-9H8L2 0l6 9H-8l6-9Z"),
        Colour("lime", "#b6ffa3", "wedge", "M0 9 10-8H-10Z"),
        Colour("steel", "#8f888a", "bars", "M-8-8h6V8h-6ZM2-8h6V8H2Z"),
        Colour(
            "magenta",
            "#c553c2",
            "ring",
            "M0-9a9 9 0 1 0 0 18A9 9 0 1 0 0-9ZM0-4a4 4 0 1 1 0 8 4 4 0 1 1 0-8Z",
        ),
    )
}

COLOUR_CHOICES = [(colour.slug, colour.name) for colour in COLOURS.values()]
