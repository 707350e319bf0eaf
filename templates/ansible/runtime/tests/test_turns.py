import threading

import pytest
from runtime.core.spec import Failure
from runtime.turns import turn


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


def start(name):
    """The event is set once another task has had its turn."""
    entered = threading.Event()

    def enter():
        with turn(name):
            entered.set()

    threading.Thread(target=enter, daemon=True).start()
    return entered


def test_only_the_same_mutex_waits():
    with turn("widgets/a"):
        same = start("widgets/a")
        assert start("widgets/b").wait(60)
        assert not same.wait(0.1)
    assert same.wait(60)


def test_a_failure_passes_the_turn_on():
    with pytest.raises(OSError, match="its own"), turn("widgets/a"):
        raise OSError("its own")
    assert start("widgets/a").wait(60)


def test_a_home_that_cannot_hold_locks_matters_only_with_a_mutex(tmp_path):
    (tmp_path / ".ansible").write_text("")
    assert start("").wait(60)
    with pytest.raises(Failure, match="Cannot lock widgets/a in "), turn("widgets/a"):
        pass
