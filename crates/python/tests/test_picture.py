import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

import pushpeg

# With boxes and goals exchanged it is solvable too.
OPEN = "#######\n#     #\n# $ . #\n#  @  #\n# . $ #\n#     #\n#######\n"
PANTRY = " #######\n #  @  #\n## # # ##\n#   .   #\n# $#.#$ #\n##     ##\n #######\n"


def screenshot(board):
    """A skin in which boxes and goals are discs that differ only in colour."""
    picture = Image.new("RGB", (480, 400), "white")
    draw = ImageDraw.Draw(picture)
    for row, line in enumerate(board.splitlines()):
        for column, symbol in enumerate(line):
            x, y = 31 + 42 * column, 47 + 42 * row
            if column >= len(line) - len(line.lstrip()):
                draw.rectangle((x, y, x + 41, y + 41), (150, 150, 150))
            if symbol == "#":
                draw.rectangle((x, y, x + 41, y + 41), (70, 40, 30), outline="black", width=2)
            elif symbol == "@":
                draw.polygon([(x + 21, y + 3), (x + 3, y + 38), (x + 38, y + 38)], "yellow")
            elif symbol != " ":
                colour = (230, 110, 150) if symbol == "$" else (70, 190, 150)
                draw.ellipse((x + 6, y + 6, x + 35, y + 35), colour)
    return picture


@pytest.mark.parametrize("extension", ["png", "jpg", "webp", "gif", "bmp"])
def test_files_are_read(tmp_path, extension):
    path = tmp_path / f"shot.{extension}"
    screenshot(PANTRY.replace("#   .   #", "#.      #")).save(path)
    level = pushpeg.Level.parse(PANTRY.replace("#   .   #", "#.      #"))
    assert pushpeg.read_picture(path).board == pushpeg.read_picture(path.read_bytes()).board
    assert pushpeg.read_picture(path).accept().level == level


def test_a_sure_picture_is_a_file_of_one_level(tmp_path):
    level = pushpeg.Level.parse("########\n#      #\n# $ $# #\n#. @  .#\n########")
    env = pushpeg.SokobanEnv([level], render_mode="rgb_array")
    env.reset()
    frame = env.render()
    reading = pushpeg.read_picture(frame)
    assert reading.sure and reading.level == level
    Image.fromarray(frame).save(tmp_path / "shot.png")
    assert pushpeg.read(tmp_path / "shot.png") == [level]


def test_an_unsure_reading_must_be_accepted(tmp_path):
    screenshot(OPEN).save(tmp_path / "shot.png")
    with pytest.raises(pushpeg.UnsureError, match="read_picture"):
        pushpeg.read(tmp_path / "shot.png")
    reading = pushpeg.read_picture(tmp_path / "shot.png")
    assert reading.doubtful == ((2, 2), (2, 4), (4, 2), (4, 4))
    assert reading.corner == pytest.approx((31, 47), abs=2)
    assert reading.tile == pytest.approx((42, 42), abs=0.2)

    reading = reading.rename_group((2, 2), "box").rename_group((2, 4), "goal")
    with pytest.raises(pushpeg.UnsureError, match="another reading"):
        _ = reading.level
    assert reading.accept().level == pushpeg.Level.parse(OPEN)
    assert reading.correct((1, 1), "wall").board == OPEN.replace("#     #", "##    #", 1)
    with pytest.raises(ValueError, match="one of wall"):
        reading.correct((1, 1), "crate")


def test_pictures_without_a_level_are_refused():
    with pytest.raises(pushpeg.LevelError, match="no Sokoban board"):
        pushpeg.read_picture(np.zeros((200, 300, 3), np.uint8))
    with pytest.raises(ValueError, match="uint8"):
        pushpeg.read_picture(np.zeros((200, 300)))
    file = io.BytesIO()
    Image.new("1", (20_000, 1)).save(file, "png")
    with pytest.raises(pushpeg.LevelError, match="larger than the limit"):
        pushpeg.read_picture(file.getvalue())
