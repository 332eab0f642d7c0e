from importlib.metadata import version

from spawnwright.storage.log import log_error


def test_the_log_keeps_the_newest_errors_in_three_files():
    for number in range(10):
        log = log_error(f"error {number} at 100%s \udcff" + "x" * 400_000)
    assert len(list(log.parent.glob("spawnwright.log*"))) == 3
    assert "error 9 at 100%s" in log.read_text()
    assert f"Spawnwright {version('spawnwright')}" in log.read_text()


def test_a_log_that_cannot_be_written_is_not_pointed_to(tmp_path, monkeypatch):
    (tmp_path / "taken").touch()
    monkeypatch.setenv("SPAWNWRIGHT_STATE", str(tmp_path / "taken"))
    assert log_error("error") is None
