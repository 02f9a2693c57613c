"""What a pack holds: an export's tables of set-up, less all that is one club's own."""

from magranax.export.copying import OF_PLAY
from magranax.export.tables import TABLES

# A calendar says where and when a club meets.
PACK_TABLES = [name for name, table in TABLES.items() if table.setup and name != "calendars"]

_OF_THE_CLUB = ("name", "preset", "public", "created", "planned_people", "planned_armies")
LEFT_OUT_COLUMNS = OF_PLAY | {"campaign": (*OF_PLAY["campaign"], *_OF_THE_CLUB, "team_size")}
