import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import pushpeg
from pushpeg import Level, LevelError, MovesError

FILES = {
    "reasoning-gym": "reasoning-gym.txt",
    "ragen": "ragen.txt",
    "lmgame": "lmgame.txt",
    "gym": "gym-sokoban.json",
    "jumanji": "jumanji.json",
    "pddl": "problem.pddl",
}


@pytest.fixture
def sample(root):
    return root / "crates/sokoban-model/tests/notations/two-boxes"


@pytest.mark.parametrize("notation", FILES)
def test_each_notation_is_read_and_written(sample, notation):
    (level,) = pushpeg.read(sample / "level.xsb")
    assert pushpeg.read(sample / FILES[notation], notation) == [level]
    assert Level.parse(level.to_text(notation), notation) == level
    with pytest.raises(LevelError, match=f'notation="{notation}"'):
        pushpeg.read(sample / FILES[notation])


def test_arrays_of_any_type_and_order_give_the_level(sample):
    (level,) = pushpeg.read(sample / "level.xsb")
    fixed, state = json.loads((sample / "gym-sokoban.json").read_text()).values()
    assert Level.from_arrays(np.asfortranarray(fixed, float), state) == level
    assert Level.from_arrays(level.to_grid()) == level
    assert [array.tolist() for array in level.to_arrays()] == [fixed, state]
    assert Level.from_arrays(*level.to_arrays("jumanji"), notation="jumanji") == level
    assert Level.from_arrays(level.to_grid().T[:, ::-1]) == level.turned(90)


@pytest.mark.parametrize(
    "grid", [[[0, 5.5]], [[0, 261]], [[0, np.nan]], [0, 5], [[]], [[0, 9]], np.ones((300, 300))]
)
def test_a_bad_array_raises(grid):
    with pytest.raises(ValueError):
        Level.from_arrays(grid)


def test_playing_gives_a_new_level(corridor):
    after = corridor.play("right twice")
    assert (corridor.worker, after.worker, after.boxes) == ((1, 1), (1, 3), [(1, 4)])
    assert after.play("r").is_solved and not after.is_solved
    assert len({corridor, corridor.play("rl"), after}) == 2
    with pytest.raises(MovesError, match="step 1"):
        corridor.play("u")


def test_a_file_keeps_titles_and_solutions_through_pickle(tmp_path):
    path = tmp_path / "a.sok"
    text = "Entrepôt\n#####\n#@$.#\n#####\nAuthor: Me\n\nSolution\nr\n\nBad\n#####\n# $.#\n#####\n"
    path.write_text(text, "utf-16")
    with pytest.raises(LevelError, match="line 11: no worker"):
        pushpeg.read(path)
    (level,) = pickle.loads(pickle.dumps(pushpeg.read(path, skip_invalid=True)))
    assert (level.title, level.author, level.solutions) == ("Entrepôt", "Me", ["R"])
    with pytest.raises(FileNotFoundError):
        pushpeg.read(tmp_path / "missing")


def test_a_pickled_problem_keeps_its_names(sample):
    problem = (sample / "problem.pddl").read_text().replace("stone-01", "rock")
    level = pickle.loads(pickle.dumps(Level.parse(problem, "pddl")))
    assert " rock " in pushpeg.solve(level).actions()


def test_a_notebook_is_given_pictures_with_titles_as_text(tmp_path):
    (tmp_path / "a.sok").write_text('#####\n#@$.#\n#####\nTitle: "><img src=x>\n')
    (level,) = pushpeg.read(tmp_path / "a.sok")
    assert ElementTree.fromstring(level._repr_svg_()).tag.endswith("svg")
    outcome = pushpeg.solve(level)
    frame = ElementTree.fromstring(outcome._repr_html_())
    assert frame.tag == "iframe" and "<img" not in frame.get("srcdoc")
    assert outcome.render("gif").startswith(b"GIF89a")


def test_jumanjis_observation_is_a_level(corridor):
    fixed, variable = corridor.to_arrays("jumanji")
    observation = np.stack([variable, fixed], axis=-1)
    assert Level.from_arrays(observation, notation="jumanji") == corridor
    assert pushpeg.solve(observation).actions() == [1, 1, 1]


@pytest.mark.filterwarnings("ignore:the format of")
@pytest.mark.parametrize(
    "name, notation",
    [("a.sok", "xsb"), ("a.slc", "xsb"), *((name, key) for key, name in FILES.items())],
)
def test_written_levels_are_read_back(levels, tmp_path, name, notation):
    # lmgame cannot load the others.
    levels = [level for level in levels if level.worker not in level.goals]
    pushpeg.write(tmp_path / name, levels, notation)
    again = pushpeg.read(tmp_path / name, notation)
    assert [level.fingerprint for level in again] == [level.fingerprint for level in levels]
    assert again[0].solutions == (levels[0].solutions if name == "a.sok" else [])


@pytest.mark.filterwarnings("ignore:the format of")
def test_many_levels_may_be_a_path_or_an_array(levels, tmp_path):
    pushpeg.write(tmp_path / "a.xsb", levels)
    due = [outcome.moves for outcome in pushpeg.solve_many(levels, optimal="moves")]
    for given in (tmp_path / "a.xsb", np.array([level.to_grid() for level in levels])):
        assert [outcome.moves for outcome in pushpeg.solve_many(given, optimal="moves")] == due
