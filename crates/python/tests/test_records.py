"""Keeping a collection, and parts of levels."""

import pickle

import pytest

import pushpeg

HALL = "#######\n#@ $ .#\n#######"
PAIR = "#######\n#.$@$.#\n#######"


def test_a_collection_is_kept_ranked_and_pruned(tmp_path):
    path = tmp_path / "a.sok"
    path.write_text(
        f"Author: Old\n\nHall\n{HALL}\n\nSolution\n[rrr]LL\nSolver: YASS\n\nPair\n{PAIR}"
    )
    hall, pair = pushpeg.read(path)
    for moves in ("rlrlrRR", "rlrRR"):
        hall = pushpeg.add_solution(hall, moves)
    with pytest.raises(pushpeg.MovesError, match="1 box off"):
        pushpeg.add_solution(hall, "rR")

    standing, other = pushpeg.scores([hall, pair], against=hall.turned())
    assert (standing.by_moves.program, standing.own_by_moves.moves) == ("YASS", 5)
    assert (standing.in_pushes, other.against) == ("equal", None)
    assert pickle.loads(pickle.dumps(standing)) == standing

    options = {"prune": True, "forward": True, "renumber": True}
    pack = pushpeg.convert([pair, hall], title="Pack", author="New", **options)
    pushpeg.write(tmp_path / "b.sok", pack)
    read = pushpeg.read(tmp_path / "b.sok")
    assert [(it.title, it.author, it.solutions) for it in read] == [
        ("1", "New", []),
        ("2", "New", ["rRR", "rlrRR"]),
    ]
    assert (tmp_path / "b.sok").read_text().startswith("Collection: Pack\nAuthor: New\n")


def test_an_invalid_board_without_a_title_is_not_written_over(tmp_path):
    path, text = tmp_path / "a.xsb", f"{HALL}\n\n#####\n# $.#\n#####\n"
    path.write_text(text)
    with pytest.raises(pushpeg.OverwriteError, match="1 level"):
        pushpeg.write(path, pushpeg.read(path, skip_invalid=True))
    assert path.read_text() == text


def test_a_part_that_does_not_fit_is_a_level_error():
    level = pushpeg.Level(PAIR)
    assert pushpeg.solve(level, target=level.play("L")).solution == "L"
    with pytest.raises(pushpeg.LevelError, match="too few boxes"):
        pushpeg.solve(level, within=(0, 0, 2, 1))
    with pytest.raises(pushpeg.LevelError, match="other walls"):
        pushpeg.solve(level, target="#####\n#@$.#\n#####")
    with pytest.raises(pushpeg.MovesError):
        pushpeg.solve(level, within=(0, 0, 2, 3), after="u")


def test_a_level_is_not_turned_away_from_its_moves():
    with pytest.raises(pushpeg.MovesError, match="cannot be turned"):
        pushpeg.Level(f"{HALL}\n\nSolution\nright, rihgt, right").turned()
