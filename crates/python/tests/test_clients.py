"""Against the programs that researchers use."""

import random
import subprocess
import sys

import inspect_ai
import numpy as np
import pyarrow.parquet
import pytest
import reasoning_gym
import textarena
from gym_sokoban.envs import SokobanEnv
from inspect_ai.model import ModelOutput, ModelUsage, get_model

import pushpeg
from pushpeg import Level, hanoi


def test_reasoning_gym_scores_sokoban_as_we_do():
    tasks, rng = reasoning_gym.create_dataset("sokoban", size=25, seed=1), random.Random(0)
    verdicts = set()
    for task in tasks:
        level = Level.parse(task["question"], "reasoning-gym")
        answer = pushpeg.solve(level).actions()
        assert tasks.score_answer(answer, task) == 1
        for _ in range(8):
            at = rng.randint(0, len(answer))
            changed = answer[:at] + rng.choice("LURD") + answer[at:]
            is_solved = pushpeg.grade(level, changed, blocked="ignore").status == "solved"
            assert is_solved == (tasks.score_answer(changed, task) == 1)
            verdicts.add(is_solved)
    assert verdicts == {True, False}


def test_reasoning_gym_scores_hanoi_as_we_do():
    tasks, rng = reasoning_gym.create_dataset("tower_of_hanoi", size=40, seed=1), random.Random(0)
    for task in tasks:
        given = task["metadata"]
        puzzle = {"pegs": given["num_pegs"], "from_": given["start_peg"], "to": given["target_peg"]}
        lines = hanoi.solve(given["num_disks"], **puzzle).actions("reasoning-gym").splitlines()
        assert tasks.score_answer("\n".join(lines), task) == 1
        assert hanoi.grade(given["num_disks"], task["answer"], **puzzle).status == "solved"
        for at in (rng.randint(0, len(lines)), len(lines)):
            source, target = rng.sample(range(1, given["num_pegs"] + 1), 2)
            move = f"Move disk 1 from Peg {source} to Peg {target}"
            changed = "\n".join([*lines[:at], move, *lines[at:]])
            status = hanoi.grade(given["num_disks"], changed, **puzzle).status
            assert status == {0: "illegal", 0.05: "unfinished"}.get(
                tasks.score_answer(changed, task), "solved"
            )


@pytest.mark.parametrize("seed", range(4))
def test_gym_sokoban_steps_as_we_do(seed):
    random.seed(seed)
    np.random.seed(seed)
    theirs = SokobanEnv(dim_room=(7, 7), num_boxes=2, max_steps=10_000)
    start = Level.from_arrays(theirs.room_fixed, theirs.room_state)
    ours, table = pushpeg.SokobanEnv(start, exact=True), pushpeg.Table(start)
    ours.reset()

    def step(action):
        _, due_reward, done, _ = theirs.step(action, "tiny_rgb_array")
        grid, reward, terminated, _, info = ours.step(action)
        assert (reward, terminated) == (due_reward, done)
        assert np.array_equal(np.minimum(grid, pushpeg.Tile.WORKER), theirs.room_state)
        assert table.distances(theirs.room_state) == info["distance"]
        return done

    # Wander, by any action that neither wins nor loses, and then finish.
    for action in np.random.randint(9, size=300).tolist():
        if pushpeg.grade(
            ours.get_state(), [action], notation="gym", blocked="ignore"
        ).distance_left:
            step(action)
    assert [step(action) for action in pushpeg.solve(ours.get_state()).actions("gym")][-1]


@pytest.mark.parametrize("seed", range(4))
def test_textarena_plays_sokoban_as_we_do(seed):
    theirs, rng = textarena.make("Sokoban-v0"), random.Random(seed)
    theirs.reset(num_players=1, seed=seed)
    ours = pushpeg.SokobanTextEnv(theirs.get_observation()[1], notation="textarena")
    board, _ = ours.reset()
    actions = {"u": ["[up]", "[w]"], "l": ["[left]", "[a]"], "d": ["[s]"], "r": ["[d]", "[Right]"]}
    for move in pushpeg.solve(Level.parse(board, "textarena"), optimal="moves").solution:
        # It repeats every board so far, and hides a goal that the worker is on.
        assert ours.reset(options={"level": theirs.get_observation()[1]})[0] == board
        action = rng.choice(actions[move.lower()])
        (done, _), (board, _, terminated, _, _) = theirs.step(action), ours.step(action)
        assert board.replace("S", "P") == theirs.create_board_str(theirs.room_state).strip()
        assert done == terminated
    assert done


def test_textarena_plays_hanoi_as_we_do():
    theirs, ours = textarena.make("TowerOfHanoi-v0-medium"), pushpeg.HanoiTextEnv()
    theirs.reset(num_players=1)
    for made, move in enumerate(hanoi.solve(4)):
        seen = theirs.get_observation()[1]
        board, info = ours.reset(options={"level": seen})
        assert seen.endswith(f"{board}\n.") and info["distance"] == 15 - made
        action = f"[{move.from_} {move.to}]" if made % 2 else f"[{move.from_}, {move.to}]".lower()
        assert theirs.step(action)[0] == ours.step(action)[2] == (made == 14)


def test_inspect_scores_a_mock_model(root, tmp_path, monkeypatch):
    def answer(messages, *_):
        solution = pushpeg.solve(messages[0].text.split("```")[1], optimal="moves").solution
        output = ModelOutput.from_content("mock", f"<answer>{solution}</answer>" * next(is_right))
        # Without this, Inspect downloads a tokenizer to count with.
        output.usage = ModelUsage()
        return output

    is_right = iter([True, True, False, True])
    monkeypatch.chdir(root / "crates/python/examples")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (log,) = inspect_ai.eval(
        "inspect_task.py",
        get_model("mockllm/model", custom_outputs=answer),
        task_args={"count": 4},
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.status == "success"
    means = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert means == {"solved": 0.75, "reward": 0.75}


def test_ray_writes_the_same_rows_on_any_number_of_workers(root, tmp_path):
    def rows(workers):
        out = tmp_path / str(workers)
        example = root / "crates/python/examples/ray_dataset.py"
        arguments = [out, "--levels=6", f"--workers={workers}"]
        subprocess.run([sys.executable, example, *arguments], check=True, timeout=600)
        table = pyarrow.parquet.read_table(out)
        return table.sort_by([("level", "ascending"), ("state", "ascending")]).to_pylist()

    one = rows(1)
    assert one == rows(2)
    assert {row["level"] for row in one} == set(range(6))
    for row in one[:: len(one) // 20]:
        assert pushpeg.solve(row["board"], optimal="moves").moves == row["distance"]
