"""Prompts and rewards. The truth in the properties comes from tables and from replays here."""

import json
import pickle
import random
from collections import deque
from itertools import pairwise, permutations

import numpy as np
import pytest

import pushpeg
from pushpeg import Level, LevelError, MovesError, rewards, tasks

NOTATIONS = ["xsb", "reasoning-gym", "ragen", "lmgame", "textarena", "gym", "jumanji"]
WORDS = {"l": "left", "u": "up", "r": "right", "d": "down"}
WEIGHTS = [{}, {"solved": 0.3, "progress": 0.3, "well_formed": 0.1, "illegal": 0.9}]


def columns(rows):
    return {name: [row[name] for row in rows] for name in rows[0]}


def tagged(moves):
    return f"Let me see. <answer>{', '.join(WORDS[move.lower()] for move in moves)}</answer>"


def mutants(solution, alphabet, rng):
    """Answers near a shortest one: cut short, with detours, with slips, and going on too long."""
    yield solution
    for _ in range(60):
        moves = list(solution[: rng.choice([None, None, rng.randint(1, len(solution))])])
        for _ in range(rng.randint(0, 2)):
            at = rng.choice([rng.randint(0, len(moves)), len(moves)])
            moves[at:at] = rng.choices(alphabet, k=rng.randint(1, 2))
        yield moves


def assert_ranked(answers, fewest):
    """Each answer is its reward, its status, and its length if solved or else its distance."""
    by_status = {"solved": [], "unfinished": [], "illegal": []}
    for reward, status, number in answers:
        assert isinstance(reward, float) and 0 <= reward <= 1
        assert (reward == 1) == (status == "solved" and number == fewest)
        by_status[status].append((number if status == "solved" else min(number, fewest), reward))
    for status, pairs in by_status.items():
        for (near, more), (far, less) in pairwise(sorted(pairs)):
            is_tie = near == far or (status == "illegal" and far == 1)
            assert more == less if is_tie else more > less
    failures = by_status["unfinished"] + by_status["illegal"]
    assert min(reward for _, reward in by_status["solved"]) > max(reward for _, reward in failures)
    for left, reward in by_status["illegal"]:
        assert all(reward <= other for far, other in by_status["unfinished"] if far <= max(left, 1))


@pytest.mark.parametrize("weights", WEIGHTS)
def test_a_better_sokoban_answer_always_earns_more(levels, weights):
    reward, rng, seen = rewards.sokoban(**weights), random.Random(0), set()
    for level in levels:
        table, solution = pushpeg.Table(level), pushpeg.solve(level, optimal="moves").solution
        answers = []
        for moves in mutants(solution.lower(), "lurd", rng):
            state, status = level, None
            try:
                for move in moves:
                    state = state.play(move)
            except MovesError:
                status = "illegal"
            status = status or ("solved" if state.is_solved else "unfinished")
            left = table.distance(state)
            number = len(moves) if status == "solved" else np.inf if left is None else left
            answers.append((*reward([tagged(moves)], board=[level.board]), status, number))
            seen.add((status, number > len(solution)))
        assert_ranked(answers, len(solution))
    assert len(seen) == 6


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize(
    ("pegs", "start", "goal"), [("ABC", "AAA", "CCC"), ("ABCD", "BACA", "DDAD")]
)
def test_a_better_hanoi_answer_always_earns_more(pegs, start, goal, weights):
    def moved(state, source, target):
        if source in state and target not in state[: state.index(source)]:
            return state.replace(source, target, 1)

    alphabet, distances, queue = list(permutations(pegs, 2)), {goal: 0}, deque([goal])
    while queue:
        state = queue.popleft()
        for near in {moved(state, *move) for move in alphabet} - {None} - distances.keys():
            distances[near] = distances[state] + 1
            queue.append(near)

    puzzle = {"pegs": len(pegs), "from_": start, "to": goal}
    (row,), reward = tasks.hanoi(len(start), **puzzle), rewards.hanoi(**weights)
    assert row["fewest_moves"] == distances[start]
    solution, answers = [move[1:] for move in pushpeg.hanoi.solve(len(start), **puzzle)], []
    for moves in (each for n in range(5) for each in mutants(solution, alphabet, random.Random(n))):
        state, status = start, None
        for move in moves:
            if not moved(state, *move):
                status = "illegal"
                break
            state = moved(state, *move)
        status = status or ("solved" if state == goal else "unfinished")
        reply = "\n".join(f"{source} -> {target}" for source, target in moves)
        number = len(moves) if status == "solved" else distances[state]
        answers.append((reward.score(f"<answer>{reply}</answer>", row), status, number))
    assert_ranked(answers, distances[start])
    assert any(status == "solved" and earned < 1 for earned, status, _ in answers)


@pytest.mark.parametrize("answer_in", ["any", "tags", "boxed"])
def test_what_is_no_answer_earns_nothing(corridor, answer_in):
    def earned(make, row, *replies):
        reward = make(answer_in=answer_in, well_formed=0.2)
        empty = ["", None, [], "<answer></answer>", "\\boxed{}", "I give up.", "\ud83d"]
        return {reward.score(reply, row) for reply in [*empty, row["prompt"], *replies]}

    for notation in NOTATIONS:
        (row,) = tasks.sokoban(corridor, notation, answer_in=answer_in)
        hedges = ["<answer>rRR or lLL</answer>", "<think>rRR"]
        assert earned(rewards.sokoban, row, *hedges) == {0}, notation
    (row,) = tasks.hanoi(1, answer_in=answer_in)
    assert earned(rewards.hanoi, row, "<answer>A -> C or A -> B</answer>", "<think>A -> C") == {0}


def test_waits_and_blocked_moves_that_are_ignored_still_cost(corridor):
    reward = rewards.sokoban(blocked="ignore")
    assert reward(["rrr", "urrr", "udrudrudr"], board=corridor) == [1, 0.875, 0.5 + 0.5 / 3]
    assert rewards.sokoban(notation="gym").score("[0, 4, 4, 4]", corridor) == 0.875


def test_weights_can_be_set_but_not_out_of_order(corridor):
    replies = ["rrr", "rlrrr", "rr", "rru", "rl", "rrrr"]
    assert rewards.sokoban(solved=1, progress=0)(replies, board=corridor) == [1, 1, 0, 0, 0, 0]
    reward = rewards.sokoban(solved=0.75, progress=0.5, well_formed=0.2, illegal=0.25)
    assert reward(replies, board=corridor) == pytest.approx([1, 0.9, 0.4, 0.1, 0.2, 0.2])
    for bad in [{"progress": 0.6}, {"solved": np.nan}, {"illegal": 2}, {"answer_in": "tag"}]:
        for make in (rewards.sokoban, rewards.hanoi):
            with pytest.raises(ValueError):
                make(**bad)


def test_no_clock_decides_a_reward_by_default(monkeypatch):
    limits, options, solve = [], pushpeg._native.Options, pushpeg._native.solve

    def spy_on_options(time_limit, nodes, memory, work_limit=None):
        limits.append((time_limit, work_limit))
        return options(time_limit, nodes, memory, work_limit)

    def spy_on_solve(entry, request):
        fields = json.loads(request)
        limits.append((None if fields["timeLimit"] > 1e20 else 1, fields["workLimit"]))
        return solve(entry, request)

    monkeypatch.setattr(pushpeg._native, "Options", spy_on_options)
    monkeypatch.setattr(pushpeg._native, "solve", spy_on_solve)
    board, reward = "9#|#@3-$-.#|9#", rewards.sokoban()
    env = pushpeg.SokobanTextEnv(board)
    limits.clear()
    env.reset()
    assert env.step("rr")[1] == reward.score("rr", board) == pytest.approx(0.4 * 2 / 5)
    assert (None, 10) in limits and all(time is None for time, work in limits if work)


def test_a_level_beyond_proof_still_ranks_its_solutions(hard):
    solution, reward = pushpeg.solve(hard).solution, rewards.sokoban(work_limit=0.01)
    replies = [solution, "rl" + solution, solution[:-1]]
    short, long, unfinished = reward(replies, board=hard)
    assert 1 > short > long > 0.5 > unfinished
    assert reward(replies[:1], board=hard, fewest_moves=[len(solution)]) == [1]
    assert reward(replies[:1], board=hard, fewest_moves=[np.nan]) == [short]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_rows_go_to_the_reward_as_trl_and_verl_pass_them(levels, notation):
    rows = json.loads(json.dumps(tasks.sokoban(levels[:3], notation, chat=True)))
    reward = pickle.loads(pickle.dumps(rewards.sokoban(answer_in="tags")))
    replies = []
    for level, row in zip(levels, rows, strict=False):
        outcome = pushpeg.solve(level, optimal="moves")
        assert row["fewest_moves"] == outcome.moves
        assert Level.parse(row["board"], notation).fingerprint == level.fingerprint
        assert row["board"] in row["prompt"][0]["content"]
        actions = str(outcome.actions(notation))
        replies.append(actions if "<" in actions else f"<answer>{actions}</answer>")
        for truth in (row, json.dumps(row)):
            assert reward.verl(data_source="", solution_str=replies[-1], ground_truth=truth) == 1
        assert rewards.sokoban(notation=notation).verl("", replies[-1], row["board"], {}) == 1
    chats = [[{"role": "assistant", "content": reply}] for reply in replies]
    others = {"prompts": [""] * 3, "trainer_state": object(), "log_metric": print, **columns(rows)}
    assert reward(completions=chats, **others) == reward(replies, **others) == [1, 1, 1]
    assert reward.__name__ == "sokoban"


@pytest.mark.parametrize("notation", NOTATIONS[:5])
def test_the_legend_is_that_of_the_board(notation):
    level = Level.parse("#######\n#@$.* #\n#######")
    (row,) = tasks.sokoban(level, notation)
    symbols = row["board"].splitlines()[1]
    symbols = symbols.split() if len(symbols) > 7 else symbols
    things = ["wall", "you", "box", "goal", "box on a goal", "floor"]
    for symbol, thing in zip(symbols, things, strict=False):
        assert f"\n{symbol.strip() or 'a space'} = {thing}\n" in row["prompt"]
    assert tasks.sokoban([level.board, row["board"]], notation) == [row, row]


def test_a_board_may_have_its_own_symbols():
    reward = rewards.sokoban(symbols="wall=X,floor=E,worker=I,box=B,goal=T")
    assert reward(["right, right"], board=["XXXXXX\nXIEBTX\nXXXXXX"]) == [1]


def test_a_hanoi_task_is_a_row_a_board_or_a_number():
    rows = tasks.hanoi([2, {"discs": 2, "to": "B"}, "A: [2]\nB: [1]\nC: []\nD: []"])
    assert [row["fewest_moves"] for row in rows] == [3, 3, 2]
    replies = ["A -> B\nA -> C\nB -> C", "A -> C\nA -> B\nC -> B", "A -> D\nB -> D"]
    reward = pickle.loads(pickle.dumps(rewards.hanoi()))
    assert reward(replies, **columns(rows)) == [1, 1, 1]
    assert reward(replies[::2], board=columns(rows)["board"][::2]) == [1, 1]
    assert reward(replies[:2], discs=np.array([2, 2]), to=[None, "B"]) == [1, 1]
    assert [reward.verl("", replies[0], truth) for truth in (2, "2", rows[0])] == [1, 1, 1]
    assert rewards.hanoi(variant="cyclic")(replies[:1], discs=2)[0] < 0.5
    assert rewards.hanoi().score("A -> B", 2000) == 0


def test_a_bad_task_raises(corridor):
    with pytest.raises(LevelError, match="index 1"):
        tasks.sokoban([corridor, corridor.play("rrrr")])
    with pytest.raises(ValueError, match="column board"):
        rewards.sokoban()(["r"], boards=[corridor])
    with pytest.raises(ValueError, match="2 values for 1"):
        rewards.sokoban()(["r"], board=[corridor] * 2)
    with pytest.raises(TypeError, match="list of replies"):
        rewards.sokoban()("rRR", board=corridor)
    for board in ["A: [1]\nB: [1]\nC: []", "A: [2]\nB: []\nC: []", "A: [1]\nC: []", "AAB"]:
        with pytest.raises(ValueError):
            rewards.hanoi()(["A -> C"], board=[board])
