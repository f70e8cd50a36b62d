"""Solve, grade, label and generate Sokoban levels. `pushpeg.hanoi` has the Tower of Hanoi.

>>> import pushpeg
>>> level = pushpeg.Level.parse("#######\\n#@ $ .#\\n#######")
>>> pushpeg.solve(level).solution
'rRR'
>>> pushpeg.grade(level, "<answer>Right twice.</answer>").distance_left
1

`pushpeg.tasks` and `pushpeg.rewards` have prompts and rewards for language models. Importing the
package registers the Gymnasium environments `pushpeg/Sokoban-v0`, `pushpeg/SokobanText-v0` and
`pushpeg/HanoiText-v0`.

Long calls release the GIL and stop at Ctrl-C. Times are in seconds, memory is in bytes, and a limit
of `None` is no limit.
"""

import gymnasium

from . import hanoi, rewards, tasks
from ._native import VERSION
from ._reports import Analysis, Comparison, Score, Snapshot, Standing, Verdict
from .design import analyze, generate
from .env import SokobanEnv, SokobanVectorEnv
from .errors import Error, LevelError, LimitError, MovesError, OverwriteError, UnsureError
from .grading import Grade, Label, grade, label, set_cache_limit
from .level import Level, Tile, read, write
from .picture import Reading, read_picture
from .records import add_solution, convert, position, scores, verify
from .search import Hint, Outcome, hint, optimize, solve, solve_many
from .table import Table
from .text_env import HanoiTextEnv, SokobanTextEnv

__version__ = VERSION
__all__ = [
    "Analysis",
    "Comparison",
    "Error",
    "Grade",
    "HanoiTextEnv",
    "Hint",
    "Label",
    "Level",
    "LevelError",
    "LimitError",
    "MovesError",
    "Outcome",
    "OverwriteError",
    "Reading",
    "Score",
    "Snapshot",
    "SokobanEnv",
    "SokobanTextEnv",
    "SokobanVectorEnv",
    "Standing",
    "Table",
    "Tile",
    "UnsureError",
    "Verdict",
    "add_solution",
    "analyze",
    "convert",
    "generate",
    "grade",
    "hanoi",
    "hint",
    "label",
    "optimize",
    "position",
    "read",
    "read_picture",
    "rewards",
    "scores",
    "set_cache_limit",
    "solve",
    "solve_many",
    "tasks",
    "verify",
    "write",
]

gymnasium.register(
    "pushpeg/Sokoban-v0",
    entry_point="pushpeg.env:SokobanEnv",
    vector_entry_point="pushpeg.env:SokobanVectorEnv",
    max_episode_steps=120,
)
gymnasium.register(
    "pushpeg/SokobanText-v0", entry_point="pushpeg.text_env:SokobanTextEnv", max_episode_steps=120
)
gymnasium.register(
    "pushpeg/HanoiText-v0", entry_point="pushpeg.text_env:HanoiTextEnv", max_episode_steps=300
)
