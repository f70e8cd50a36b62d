import os
import pickle
import signal
import threading

import numpy as np
import pytest

import pushpeg
from pushpeg import Level, LimitError, MovesError, Table

DEAD = "######\n#$ @.#\n#    #\n######"


def test_an_outcome_has_the_json_fields(corridor):
    outcome = pushpeg.solve(corridor, optimal="moves", time_limit=5)
    fields = outcome.to_dict()
    assert fields.pop("seconds") >= 0 and fields.pop("nodes") >= 0
    due = {"solution": "rRR", "moves": 3, "pushes": 2, "optimal": "moves", "lower_bound": 3}
    assert fields == {"status": "solved", **due, "message": None, "limit": None}
    copy = pickle.loads(pickle.dumps(outcome))
    assert copy == outcome and copy.actions("gym") == [4, 4, 4]


def test_no_solution_is_an_outcome(hard):
    dead = pushpeg.solve(DEAD)
    assert (dead.status, dead.culprits, dead.actions("gym")) == ("unsolvable", [(1, 1)], None)
    assert pushpeg.solve(hard, algorithm="step-bfs", node_limit=1e2).status == "limit"


def test_many_come_in_order_on_any_threads(levels):
    due = [pushpeg.solve(level).solution for level in levels]
    for threads in (1, 3):
        assert [each.solution for each in pushpeg.solve_many(iter(levels), threads=threads)] == due
    assert pushpeg.solve_many([]) == []


def test_optimize_and_hint(corridor):
    outcome = pushpeg.optimize(corridor, "rlrrr", metric="moves")
    assert (outcome.solution, outcome.moves_before) == ("rRR", 5)
    assert pushpeg.optimize(corridor).solution == "rRR"
    with pytest.raises(MovesError):
        pushpeg.optimize(corridor, "r")
    assert pushpeg.hint(corridor).to_dict() == {"status": "next", "push": "rR", "rest": "R"}
    assert pushpeg.hint(corridor.play("rrrr")).status == "unsolvable"


def test_following_hints_ends(root):
    for level in pushpeg.read(root / "crates/cli/tests/reported/hint-loop.xsb"):
        for _ in range(sum(map(str.isupper, pushpeg.hint(level).rest)) + 1):
            level = level.play(pushpeg.hint(level).push)
        assert level.is_solved


def test_a_result_goes_on_from_the_moves_made_first(corridor):
    outcome = pushpeg.solve(corridor, after="rR", node_limit=np.int64(1000), threads=np.int8(1))
    assert (outcome.level, outcome.actions("gym")) == (corridor.play("rR"), [4])
    with pytest.raises(MovesError, match="step 1"):
        pushpeg.hint(corridor, after="u")


@pytest.mark.parametrize("metric", ["moves", "pushes"])
def test_a_table_agrees_with_the_prover(levels, metric):
    table = pickle.loads(pickle.dumps(Table(levels[0], metric)))
    grids = table.states()
    assert len(np.unique(grids, axis=0)) == len(table)
    distances = table.distances(grids)
    assert np.bincount(distances).tolist() == table.layers
    for index in range(0, len(table), len(table) // 20):
        level = Level.from_arrays(grids[index])
        assert getattr(pushpeg.solve(level, optimal=metric), metric) == distances[index]
        assert table.distance(level) == distances[index]
        assert level.play(table.solution(level)).is_solved
        mask = table.optimal_actions(grids[index], "jumanji")
        assert set(table.best(level)) == {
            way for way, best in zip("urdl", mask, strict=True) if best
        }


def test_a_table_tells_dead_states_from_foreign_ones(corridor, hard):
    table, dead = Table(corridor), corridor.play("rrrr")
    assert table.distance(dead) is None and dead not in table
    assert table.distance(np.array([[corridor.to_grid(), dead.to_grid()]])).tolist() == [[3, -1]]
    assert table.distances([corridor, dead]).tolist() == [3, -1]
    assert table.distances(np.pad(corridor.to_grid(), (0, 2))) == 3
    for foreign in (hard, hard.to_grid(), corridor.to_grid()[:2], np.zeros((3, 8))):
        with pytest.raises(ValueError):
            table.distance(foreign)
    with pytest.raises(LimitError, match="memory"):
        Table(hard, memory_limit=1 << 20)


def test_generated_levels_meet_the_request_and_repeat():
    wanted = {"size": (9, 8), "boxes": 3, "moves": (25, 35), "seed": 3}
    levels = pushpeg.generate(3, **wanted)
    assert levels == pushpeg.generate(3, threads=2, **wanted)
    assert levels[0] not in pushpeg.generate(2, exclude=levels[:1], **wanted)
    for level in levels:
        analysis = pushpeg.analyze(level)
        assert (level.width, level.height, len(level.boxes)) == (9, 8, 3)
        assert 25 <= analysis.fewest_moves == len(level.solutions[0]) <= 35
        assert analysis.fingerprint == level.turned(270, mirror=True).fingerprint
        assert analysis.to_dict().keys() == pushpeg.Analysis.__annotations__.keys()
    assert levels == pushpeg.generate(3, **wanted | {"moves": range(25, 36)})


def test_a_training_set_shares_no_room_with_a_test_set():
    def rooms(levels):
        views = [level.turned(90 * n, mirror=n > 3) for level in levels for n in range(8)]
        return {(view.to_grid() == pushpeg.Tile.WALL).tobytes() for view in views}

    wanted = {"count": 30, "size": (6, 6), "boxes": 1}
    test = pushpeg.generate(**wanted, seed=1)
    assert rooms(test) & rooms(pushpeg.generate(**wanted, exclude=test))
    assert not rooms(test) & rooms(pushpeg.generate(**wanted, exclude_rooms=test))


def test_levels_are_generated_to_a_difficulty():
    for level in pushpeg.generate(2, size=(8, 8), boxes=3, difficulty=(30, 40)):
        assert 30 <= pushpeg.analyze(level).difficulty <= 40


def test_too_few_levels_raise_with_those_that_were_found():
    with pytest.raises(LimitError) as caught:
        pushpeg.generate(500, size=(5, 5), boxes=1, node_limit=10_000)
    assert 0 < len(pickle.loads(pickle.dumps(caught.value)).levels) < 500


@pytest.mark.parametrize(
    "call",
    [
        lambda level: pushpeg.solve(level, optimal="shortest"),
        lambda level: pushpeg.solve(level, optimal="moves", algorithm="push-dfs"),
        lambda level: pushpeg.solve(level, time_limit=float("nan")),
        lambda level: pushpeg.solve(level, threads=10**6),
        lambda level: pushpeg.solve(level, memory_limit=-1),
        lambda level: pushpeg.solve(None),
        lambda level: pushpeg.solve_many([level, 3]),
        lambda level: pushpeg.label(level, radius=-1),
        lambda level: pushpeg.grade(level, "r", blocked="skip"),
        lambda level: pushpeg.grade(level, 3.5),
        lambda level: pushpeg.generate(size=(2, 2)),
        lambda level: pushpeg.generate(seed=-1),
        lambda level: pushpeg.generate(moves=(9, 3)),
        lambda level: level.render("png", width=10**9),
        lambda level: level.to_arrays("pddl"),
        lambda level: pushpeg.hanoi.solve(10**6),
        lambda level: pushpeg.hanoi.solve(3, pegs=2),
        lambda level: pushpeg.hanoi.count(-1),
    ],
)
def test_bad_arguments_raise(corridor, call):
    with pytest.raises((TypeError, ValueError, OverflowError)):
        call(corridor)


# With no time limit, each would run until the memory is full.
@pytest.mark.parametrize(
    "call",
    [
        lambda level: pushpeg.solve(level, optimal="moves", time_limit=None),
        lambda level: pushpeg.solve_many([level] * 9, optimal="moves", time_limit=None, threads=2),
        lambda level: pushpeg.optimize(level, metric="moves", time_limit=None),
        lambda level: pushpeg.grade(level, "r", time_limit=None).distance_left,
        lambda level: pushpeg.label(level, time_limit=None),
        lambda level: pushpeg.analyze(level, time_limit=None),
        lambda level: pushpeg.generate(10**9, time_limit=None),
        lambda level: pushpeg.SokobanEnv(level, exact=True, time_limit=None).reset(),
        lambda level: Table(level, time_limit=None),
        lambda level: pushpeg.hanoi.count(15, pegs=4, variant="adjacent", memory_limit=2 << 30),
    ],
)
def test_a_long_call_lets_another_thread_run_and_stops_at_its_ctrl_c(hard, call):
    # A background job inherits an ignored SIGINT, and Python then installs no handler.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(hard)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)
