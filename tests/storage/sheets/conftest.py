import pytest

from tests.storage.sheets.sheets import import_file


@pytest.fixture
def imported(tmp_path):
    def plan(content, project=None, name="table.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(tmp_path / name, project, **options)

    return plan
