"""The examples in docs/lab.md."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from herotable.lab import Encounter, Simulation, Work
from tests.lab.cast import roughly

MANUAL = Path(__file__).parents[2] / "docs" / "lab.md"
TEXT = MANUAL.read_text("utf-8")


def test_the_encounter_file_reads(tmp_path):
    (tmp_path / "ambush.toml").write_text(re.search(r"```toml\n(.*?)```", TEXT, re.DOTALL)[1], "utf-8")
    assert [len(side.sheets) for side in Encounter.read(tmp_path / "ambush.toml").sides] == [2, 4]


class Faraway(ThreadPoolExecutor):
    """As on a cluster, a task and its result are all that pass."""

    sent = 0

    def submit(self, *task):
        self.sent += 1
        run, item = pickle.loads(pickle.dumps(task))
        return super().submit(lambda: pickle.loads(pickle.dumps(run(item))))


@pytest.fixture(params=["pickled", pytest.param("dask", marks=pytest.mark.thorough)])
def cluster(request, monkeypatch):
    monkeypatch.setattr("herotable.lab.simulation.BATCH_SECONDS", 0)  # So that even a few fights are shared.
    if request.param == "pickled":
        with Faraway(1) as executor:
            yield Work(executor, width=2)
            assert executor.sent
    else:
        from distributed import Client

        with Client(n_workers=2, dashboard_address=None) as client:
            yield Work(client.get_executor(), width=sum(client.nthreads().values()))


def test_the_study_on_a_cluster_gives_the_same_answers(cluster, monkeypatch):
    roughly(monkeypatch, 0.3)
    example = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", TEXT, re.DOTALL)[1], example)
    assert example["study"](cluster, fights=4) == example["study"](Work(), fights=4)


def test_the_hard_computer_plays_on_a_map_on_a_cluster(cluster):
    duel = Encounter.of("Goblin", "Goblin").on_map("open")
    asked = Simulation.of(duel, fights=3, policy="hard", max_rounds=1)
    assert asked.answer(cluster) == asked.answer()
