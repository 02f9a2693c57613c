from tests.notices.conftest import chat, mailed  # noqa: F401
