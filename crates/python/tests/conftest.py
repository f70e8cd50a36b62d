from pathlib import Path

import pytest

import pushpeg

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def levels():
    return pushpeg.generate(12, size=(8, 7), boxes=2, seed=1)


@pytest.fixture
def corridor():
    """Solved by `rRR`. One more push is fatal."""
    return pushpeg.Level.parse("########\n#@ $ . #\n########")


@pytest.fixture
def hard():
    """Far beyond a table, and beyond a proof of the fewest moves."""
    return pushpeg.Level.parse("16#|#@13-#|#-6($-)-#|#14-#|#-6($-)-#|4(#14-#|)#-12.-#|#14-#|16#")
