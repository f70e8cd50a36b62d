import copy
import pickle
import random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import pushpeg
from pushpeg import Level

SOKOBAN, HANOI = "pushpeg/SokobanText-v0", "pushpeg/HanoiText-v0"


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_accepts_them(levels):
    for notation in ("xsb", "textarena", "gym"):
        check_env(gymnasium.make(SOKOBAN, levels=levels, notation=notation).unwrapped)
    check_env(gymnasium.make(SOKOBAN, generator={"count": 2, "size": (6, 6), "boxes": 1}).unwrapped)
    check_env(gymnasium.make(HANOI, discs=[2, 3], render_mode="ansi").unwrapped)


def test_distances_are_exact_and_an_episode_earns_what_its_moves_would_at_once(levels):
    env, reward = pushpeg.SokobanTextEnv(levels), pushpeg.rewards.sokoban()
    rng, ends = random.Random(0), set()
    for episode in range(60):
        board, info = env.reset(seed=episode)
        level, made, total, is_faulty = levels[info["level"]], "", 0, False
        table, slips = pushpeg.Table(level), rng.choice([0, 0.1, 0.3])
        while info["distance"] > 0:
            moves = pushpeg.solve(board, optimal="moves").solution[: rng.randint(1, 4)]
            if rng.random() < slips:
                moves = "".join(rng.choices("lurd", k=2))
            before = info["moves"]
            board, earned, terminated, _, info = env.step(f"<answer>{moves}</answer>")
            made, total = made + moves[: info["moves"] - before], total + earned
            is_faulty |= info["status"] == "illegal"
            assert Level.parse(board) == (level.play(made) if made else level)
            distance = table.distance(board)
            assert info["distance"] == (-1 if distance is None else distance)
            assert (info["dead"], terminated) == (distance is None, distance == 0)
            assert info["is_success"] == terminated and board in info["prompt"]
            if is_faulty and terminated:
                assert 0.5 < total < reward.score(made, level)
            else:
                assert total == pytest.approx(reward.score(made, level))
        ends.add((terminated, is_faulty, total == pytest.approx(1)))
    assert {(True, False, True), (True, False, False), (True, True, False)} < ends


def test_a_hanoi_game():
    env = gymnasium.make(HANOI, discs=2, rewards={"progress": 0.3})
    board, info = env.reset()
    assert (board, info["distance"]) == ("A: [2, 1]\nB: []\nC: []", 3)
    turns = [
        ("[A B]", "A: [2]\nB: [1]\nC: []", 0.1, "unfinished", 2),
        ("Let me think.", "A: [2]\nB: [1]\nC: []", 0, "malformed", 2),
        ("A -> C\nC -> B\nB -> C", "A: []\nB: [1]\nC: [2]", 0.1, "illegal", 1),
        ([{"role": "assistant", "content": "B -> C"}], "A: []\nB: []\nC: [2, 1]", 0.6, "solved", 0),
    ]
    for reply, *due in turns:
        board, earned, terminated, _, info = env.step(reply)
        assert [board, round(earned, 9), info["status"], info["distance"]] == due
        assert terminated == info["is_success"] == (info["status"] == "solved")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step("C -> A")


def test_a_refused_reply_changes_nothing_but_uses_a_turn(corridor):
    settings = {"answer_in": "tags", "max_moves_per_turn": 1, "max_episode_steps": 5}
    env = gymnasium.make(SOKOBAN, levels=corridor, **settings)
    start, _ = env.reset()
    replies = ["right", "<answer>rr</answer>", "<answer>ru</answer>", None, "\ud83d" * 10**5]
    for turn, reply in enumerate(replies, 1):
        *given, info = env.step(reply)
        assert given == [start, 0, False, turn == 5]
        assert info["status"] == "malformed" and info["message"] in info["prompt"]


def test_a_distance_that_is_not_proved_is_unknown(hard):
    env = pushpeg.SokobanTextEnv(hard, work_limit=0.01)
    assert env.reset()[1]["distance"] == pushpeg.env.UNKNOWN
    _, earned, _, _, info = env.step("right")
    assert (earned, info["distance"], info["dead"]) == (0, pushpeg.env.UNKNOWN, False)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original(levels, clone):
    for env in (
        pushpeg.SokobanTextEnv(levels, notation="ragen"),
        pushpeg.HanoiTextEnv(range(2, 9)),
    ):
        env.reset(seed=0)
        env.step("A -> B")
        twin = clone(env)
        for reply in ("up", "left", "A -> C"):
            assert env.step(reply) == twin.step(reply)
        assert env.reset() == twin.reset()


@pytest.mark.parametrize(("mode", "options"), [("sync", {}), ("async", {"shared_memory": False})])
def test_many_games_run_as_a_vector(mode, options):
    envs = gymnasium.make_vec(HANOI, 2, mode, options, discs=1)
    envs.reset(seed=0)
    boards, earned, _, _, info = envs.step(("A -> C", "?"))
    assert boards == ("A: []\nB: []\nC: [1]", "A: [1]\nB: []\nC: []")
    assert (earned.tolist(), info["distance"].tolist()) == ([1, 0], [0, 1])
    envs.close()


def test_shared_memory_is_refused_since_it_would_garble_the_boards():
    with pytest.raises(ValueError, match="shared_memory"):
        gymnasium.make_vec(HANOI, 2, "async")
