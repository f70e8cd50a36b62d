import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import pushpeg
from pushpeg import Level, Tile

ID = "pushpeg/Sokoban-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"observation": "rgb"},
        {"exact": True, "actions": "jumanji"},
        {"render_mode": "rgb_array"},
    ],
)
def test_gymnasiums_checker_accepts_it(levels, settings):
    check_env(gymnasium.make(ID, levels=levels, **settings).unwrapped)


def test_levels_are_generated_if_none_is_given():
    env = gymnasium.make(ID, generator={"count": 3, "size": (7, 6), "boxes": 1})
    assert env.reset(seed=0)[0].shape == (6, 7)
    assert list(env.unwrapped.levels) == pushpeg.generate(3, size=(7, 6), boxes=1)


@pytest.mark.parametrize(
    "settings", [{}, {"exact": True, "rewards": {"step": 0}, "pad_to": (9, 9)}]
)
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_is_gymnasiums_own_over_single_ones(levels, mode, settings):
    easy = ["#####\n#@$.#\n#####"] * 6
    settings = settings | {"num_envs": 5, "levels": [*levels, *easy], "max_episode_steps": 9}
    ours = gymnasium.make_vec(ID, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(
        ID, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings
    )
    assert isinstance(ours, pushpeg.SokobanVectorEnv)
    assert data_equivalence(ours.reset(seed=4), theirs.reset(seed=4), exact=True)
    ours.action_space.seed(0)
    ends = np.zeros(2)
    for _ in range(100):
        actions = ours.action_space.sample()
        given, due = ours.step(actions), theirs.step(actions)
        assert data_equivalence(given, due, exact=True)
        ends += due[2].sum(), due[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := due[2] | due[3]).any():
            given, due = (env.reset(options={"reset_mask": ended}) for env in (ours, theirs))
            assert data_equivalence(given, due, exact=True)
    assert ends.all()


def test_rewards_can_be_set_and_success_is_told(corridor):
    env = gymnasium.make(
        ID, levels=corridor, rewards={"step": -1, "solved": 5}, max_episode_steps=3
    )
    for actions, last in [([4, 4, 4], (5, True)), ([4, 4, 3], (-1, False))]:
        env.reset()
        steps = [(reward, info["is_success"]) for _, reward, *_, info in map(env.step, actions)]
        assert steps == [(-1, False), (-1, False), last]


def test_sets_of_different_sizes_are_padded_alike(levels, corridor):
    train, test = (pushpeg.SokobanEnv(each, pad_to=(7, 9)) for each in (corridor, levels))
    assert train.observation_space == test.observation_space
    assert np.array_equal(train.reset()[0], np.pad(corridor.to_grid(), ((0, 4), (0, 1))))
    assert np.array_equal(train.set_state(levels[0])[0], test.reset(options={"level": 0})[0])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pad_to": (7, 7)}, "observations only 7 rows of 7"),
        ({"pad_to": (-1, 9)}, "rows and the columns"),
        ({"pad_to": 9}, "rows and the columns"),
        ({"pad_to": (2**40, 2**40)}, "too large"),
        ({"rewards": {"win": 1}}, "box_on_goal"),
        ({"rewards": {"step": float("nan")}}, "finite"),
    ],
)
def test_bad_settings_raise(levels, settings, cause):
    with pytest.raises(ValueError, match=cause):
        pushpeg.SokobanEnv(levels, **settings)


def test_following_the_optimal_actions_counts_the_distance_down(levels):
    env, random = gymnasium.make(ID, levels=levels, exact=True), np.random.default_rng(0)
    for index, level in enumerate(levels):
        _, info = env.reset(options={"level": index})
        assert info["level"] == index
        for left in reversed(range(pushpeg.solve(level, optimal="moves").moves)):
            action = random.choice(np.flatnonzero(info["optimal_actions"]))
            _, _, terminated, _, info = env.step(action)
            assert (info["distance"], info["dead"], terminated) == (left, False, left == 0)


def test_dead_and_unknown_states_are_told_apart(corridor, hard):
    env = pushpeg.SokobanEnv([corridor, hard], exact=True, time_limit=0.05)
    _, info = env.set_state(corridor.play("rrrr"))
    assert (info["distance"], info["dead"], info["optimal_actions"].any()) == (
        pushpeg.env.DEAD,
        True,
        False,
    )
    _, info = env.set_state(hard)
    assert (info["distance"], info["dead"]) == (pushpeg.env.UNKNOWN, False)


def test_a_state_is_set_from_an_observation_or_a_level(levels, hard):
    envs = pushpeg.SokobanVectorEnv(3, levels)
    grids, _ = envs.reset(seed=1)
    states = envs.get_state()
    assert np.array_equal([state.to_grid() for state in states], grids)
    assert np.array_equal(envs.set_state(grids[::-1])[0], grids[::-1])
    envs.set_state([None, states[0], None])
    assert np.array_equal([state.to_grid() for state in envs.get_state()], grids[[2, 0, 0]])
    with pytest.raises(ValueError, match="observations only"):
        envs.set_state([hard] * 3)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original(levels, clone):
    envs = pushpeg.SokobanVectorEnv(
        4, levels, max_episode_steps=5, rewards={"step": 2}, pad_to=(8, 9)
    )
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(5):
        envs.step(envs.action_space.sample())
    twin = clone(envs)
    for _ in range(20):
        actions = envs.action_space.sample()
        assert data_equivalence(envs.step(actions), twin.step(actions))


@pytest.mark.parametrize("side", [1, 7, 8, 11, 16, 49, 128])
def test_each_tile_has_a_picture_of_its_own(side):
    level = Level.parse("#######\n#+$$.*#\n#     #\n#######")
    env, pictures = pushpeg.SokobanEnv(level, observation="rgb", tile_size=side), {}
    for state in (level, level.play("d")):
        pixels = env.set_state(state)[0]
        assert pixels.shape == (4 * side, 7 * side, 3)
        for (row, column), tile in np.ndenumerate(state.to_grid()):
            picture = pixels[row * side :, column * side :][:side, :side].tobytes()
            assert pictures.setdefault(tile, picture) == picture
    assert len(set(pictures.values())) == len(Tile)


@pytest.mark.parametrize("actions", [[0], [0, 9], [0, -1], [0.0, 1.0], [[0, 1]], None])
def test_bad_actions_raise(levels, actions):
    with pytest.raises(ValueError):
        pushpeg.SokobanVectorEnv(2, levels).step(actions)


def test_each_environment_can_be_reset_to_its_own_level(levels):
    grids, info = pushpeg.SokobanVectorEnv(3, levels).reset(options={"level": np.array([7, 0, 7])})
    assert info["level"].tolist() == [7, 0, 7]
    assert np.array_equal(grids[0], levels[7].to_grid())
