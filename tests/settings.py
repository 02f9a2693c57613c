"""The site's settings, with a throwaway data folder and fast passwords."""

import atexit
import os
import shutil
import tempfile

os.environ["MAGRANAX_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="magranax-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("SITE_URL", "EMAIL_HOST"):
    os.environ.pop(_name, None)
# Playwright's synchronous API runs an event loop, which Django would refuse to query under.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from magranax.settings import *  # noqa: E402, F403
from magranax.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Look for each static file when it is asked for, rather than list them all for every test client.
WHITENOISE_AUTOREFRESH = True

# A file, so that threads lock each other out as they do in production.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["CONN_MAX_AGE"] = 0
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
