from tests.notices.conftest import chat, mailed, time  # noqa: F401
