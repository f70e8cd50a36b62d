"""The table of requests that every front answers alike."""

import json
import re

import pytest
from conftest import ROOT

import pushpeg

ROWS = list(
    map(json.loads, (ROOT / "crates/pushpeg/tests/requests.jsonl").read_text().splitlines())
)


@pytest.mark.parametrize("row", ROWS, ids=[row["name"] for row in ROWS])
def test_a_request_gives_its_result(row):
    call = getattr(pushpeg, row["task"])
    named = {re.sub("([A-Z])", r"_\1", name).lower(): it for name, it in row["request"].items()}
    if row["result"] is None:
        with pytest.raises(ValueError):
            call(row["level"], **named)
    else:
        result = call(row["level"], **named)
        fields = json.loads(
            json.dumps((result[0] if row["task"] == "scores" else result).to_dict())
        )
        assert {name: fields[name] for name in row["result"]} == row["result"]
