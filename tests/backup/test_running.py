import pytest
from django.core.management import CommandError

from magranax.hosting import locks


def test_servers_share_a_data_folder_and_a_restore_has_it_alone(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with (
        locks.with_others(),
        locks.with_others(),
        pytest.raises(CommandError, match="The site is running"),
        locks.alone(),
    ):
        pass
    with (
        locks.alone(),
        pytest.raises(CommandError, match="being restored"),
        locks.with_others(),
    ):
        pass
