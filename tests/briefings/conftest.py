from tests.reports.conftest import battle  # noqa: F401
