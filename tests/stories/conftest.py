from tests.chronicle.conftest import fought  # noqa: F401
