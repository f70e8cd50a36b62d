"""`read` and `write` lose nothing."""

import pickle

import pytest

import pushpeg
from pushpeg import OverwriteError

BOARD = "#######\n#@ $ .#\n#######"
FILE = (
    f"Collection: Mine\nAuthor: Me\nOn them all.\n\nHall\n\n{BOARD}\nOn this one.\n\n"
    "My way\nrlrRR\nOn the moves.\n\nSnapshot\nr\n\n"
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.sok").write_text(FILE)
    return tmp_path / "a.sok"


def test_what_is_read_is_written_whole_even_through_pickle(path):
    pushpeg.write(path, pickle.loads(pickle.dumps(pushpeg.read(path))))
    assert path.read_text() == FILE
    for _ in range(4):
        pushpeg.write(path, [level.turned() for level in pushpeg.read(path)])
    assert path.read_text() == FILE


def test_a_loss_is_refused_unless_forced(path, corridor):
    with pytest.raises(OverwriteError, match="2 saved move lists, 3 notes, 4 titles"):
        pushpeg.write(path, corridor)
    assert path.read_text() == FILE and list(path.parent.iterdir()) == [path]
    pushpeg.write(path, corridor, force=True)
    assert pushpeg.read(path) == [corridor]


def test_what_a_format_cannot_hold_is_told_of(path):
    other = path.with_suffix(".xsb")
    with pytest.warns(UserWarning, match="cannot hold 2 saved move lists"):
        pushpeg.write(other, path)
    other.write_text(FILE)
    with pytest.raises(OverwriteError):
        pushpeg.write(other, other)


def test_a_journal_is_read_and_folded_in(path):
    journal = path.with_name("a.sok.journal")
    journal.write_text(BOARD.replace("\n", "|") + "\t-\trRR\n")
    pushpeg.write(path, pushpeg.read(path))
    assert pushpeg.read(path)[0].solutions == ["rlrRR", "rRR"] and not journal.exists()


def test_a_file_that_was_not_unicode_is_kept(path):
    old = f"Entrep\xf4t\n{BOARD}".encode("latin-1")
    path.write_bytes(old)
    with pytest.warns(UserWarning, match="windows-1252"):
        pushpeg.write(path, path)
    assert path.with_name("a.sok.original").read_bytes() == old


def test_a_folder_is_read_and_each_file_keeps_its_credit(path, tmp_path_factory):
    path.with_name("b.xsb").write_text("Collection: Theirs\n\n1\n#####\n#@$.#\n#####\n")
    assert [outcome.moves for outcome in pushpeg.solve_many(path.parent)] == [3, 1]
    joined = tmp_path_factory.mktemp("out") / "all.sok"
    pushpeg.write(joined, path.parent)
    assert [level.author for level in pushpeg.read(joined)] == ["Me", None]
    assert "Collection: Theirs" in joined.read_text()
