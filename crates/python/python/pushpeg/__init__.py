"""Solve, grade, label and generate Sokoban levels. `pushpeg.hanoi` has the Tower of Hanoi.

>>> import pushpeg
>>> level = pushpeg.Level.parse("#######\\n#@ $ .#\\n#######")
>>> pushpeg.solve(level).solution
'rRR'
>>> pushpeg.grade(level, "<answer>Right twice.</answer>").distance_left
1

Importing it registers the Gymnasium environment `pushpeg/Sokoban-v0`. Long calls release the GIL
and stop at Ctrl-C. Times are in seconds, memory is in bytes, and a limit of `None` is no limit.
"""

import gymnasium

from . import hanoi
from ._native import VERSION
from ._reports import Analysis
from .design import analyze, generate
from .env import SokobanEnv, SokobanVectorEnv
from .errors import Error, LevelError, LimitError, MovesError, OverwriteError
from .grading import Grade, Label, grade, label, set_cache_limit
from .level import Level, Tile, read, write
from .search import Hint, Outcome, hint, optimize, solve, solve_many
from .table import Table

__version__ = VERSION
__all__ = [
    "Analysis",
    "Error",
    "Grade",
    "Hint",
    "Label",
    "Level",
    "LevelError",
    "LimitError",
    "MovesError",
    "Outcome",
    "OverwriteError",
    "SokobanEnv",
    "SokobanVectorEnv",
    "Table",
    "Tile",
    "analyze",
    "generate",
    "grade",
    "hanoi",
    "hint",
    "label",
    "optimize",
    "read",
    "set_cache_limit",
    "solve",
    "solve_many",
    "write",
]

gymnasium.register(
    "pushpeg/Sokoban-v0",
    entry_point="pushpeg.env:SokobanEnv",
    vector_entry_point="pushpeg.env:SokobanVectorEnv",
    max_episode_steps=120,
)
