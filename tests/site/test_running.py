import pytest
from django.core.management import CommandError

from magranax import running


def test_servers_share_a_data_folder_and_a_restore_has_it_alone(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with (
        running.with_others(),
        running.with_others(),
        pytest.raises(CommandError, match="The site is running"),
        running.alone(),
    ):
        pass
    with (
        running.alone(),
        pytest.raises(CommandError, match="being restored"),
        running.with_others(),
    ):
        pass
