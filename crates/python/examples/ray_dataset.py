"""Generate and label a data set with Ray Data, and write it as Parquet.

    python ray_dataset.py OUT --levels 1000 --workers 8           # a Ray of its own, on loopback
    python ray_dataset.py OUT --levels 1000000 --address auto     # a cluster; OUT must be shared

Each level depends only on the seed and its own number, and no clock is read. So the rows are the same
on any number of workers. Sort them by `level` and `state`, since the files come in any order.
"""

import argparse
import contextlib
import hashlib
import os
import site
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

import pushpeg

MOST_LEVELS_IN_A_BLOCK = 200
SCHEMA = pa.schema(
    {
        "level": pa.int64(),
        "state": pa.int32(),
        "fingerprint": pa.string(),
        "board": pa.string(),
        "distance": pa.int32(),
        "best": pa.string(),
        "offset": pa.int32(),
    }
)


def labelled(number: int, seed: int, radius: int) -> Iterator[dict[str, Any]]:
    """The rows of one level. Two levels may be the same puzzle: `fingerprint` tells."""
    own_seed = int.from_bytes(hashlib.sha256(f"{seed} {number}".encode()).digest()[:8], "big")
    (level,) = pushpeg.generate(
        size=(10, 10), boxes=4, moves=(30, 70), seed=own_seed, time_limit=None
    )
    origin = {"level": number, "fingerprint": level.fingerprint}
    for state, label in enumerate(pushpeg.label(level, radius=radius, time_limit=None)):
        truth = {"distance": label.distance, "best": label.best, "offset": label.offset}
        yield {**origin, "state": state, "board": label.board, **truth}


def labelled_block(block: dict[str, Any], seed: int, radius: int) -> pa.Table:
    """The rows of some levels. The schema keeps a dead state's distance null, and not NaN."""
    rows = [row for number in block["id"] for row in labelled(int(number), seed, radius)]
    return pa.Table.from_pylist(rows, SCHEMA)


@contextlib.contextmanager
def loopback_only() -> Iterator[None]:
    """Settings under which a Ray that is started here talks to no other host."""
    with tempfile.TemporaryDirectory() as home:
        # Without this file, Ray asks the clouds' metadata services where it is, even with reporting off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home, USERPROFILE=home)
        # In spite of its name, this keeps Ray to loopback on Linux too.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        yield


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("out", help="the folder to write, which must be new")
    parser.add_argument("--levels", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--radius", type=int, default=1, help="moves off the solution to label")
    parser.add_argument("--workers", type=int, help="for a local Ray; default: every core")
    parser.add_argument("--address", help="of a cluster; default: start a local Ray")
    args = parser.parse_args()
    out = args.out if "://" in args.out else os.path.abspath(args.out)

    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    with contextlib.nullcontext() if args.address else loopback_only():
        import ray  # It reads its settings as it is imported.

        if args.address:
            ray.init(args.address)
        else:
            ray.init("local", num_cpus=args.workers, include_dashboard=False)
        try:
            cores = int(ray.cluster_resources().get("CPU", 1))
            blocks = max(-(-args.levels // MOST_LEVELS_IN_A_BLOCK), min(args.levels, 2 * cores))
            numbers = ray.data.range(args.levels, override_num_blocks=blocks)
            rows = numbers.map_batches(
                labelled_block, fn_args=(args.seed, args.radius), batch_size=None
            )
            rows.write_parquet(out, mode=ray.data.SaveMode.ERROR)
        finally:
            ray.shutdown()


if __name__ == "__main__":
    main()
