"""Run a command with DATABASE_URL set to a PostgreSQL that lasts as long as it does."""

import os
import subprocess
import sys

from tests.processes import Postgres

with Postgres(durable=False) as postgres:
    done = subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.new_database()})
sys.exit(done.returncode)
