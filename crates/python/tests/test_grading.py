import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pushpeg
from pushpeg import LimitError, hanoi


def test_a_grade_has_the_json_fields(corridor):
    grade = pushpeg.grade(
        corridor, "<think>Left?</think><answer>u r r r r l</answer>", blocked="ignore"
    )
    assert (grade.status, grade.moves, grade.blocked) == ("unfinished", 5, 1)
    assert (grade.dead, grade.fatal_step, grade.distance_left, grade.credit) == (True, 5, None, 0)
    fields = json.loads(json.dumps(grade.to_dict()))
    assert fields == {name: getattr(grade, name) for name in fields}
    assert pushpeg.grade(corridor, "rlrrrr", stop_when_solved=True).excess == 2


def test_no_search_is_made_until_a_distance_is_read(corridor, hard):
    assert "unfinished" in repr(pushpeg.grade(hard, "r", time_limit=None))
    assert pushpeg.grade(corridor, "r", distances=False).distance_left is None
    assert pickle.loads(pickle.dumps(pushpeg.grade(corridor, "r"))).distance_left == 2


@pytest.mark.parametrize("answer", [None, "\ud83d", "\0", "No idea.", "9" * 5000, "(" * 100_000])
def test_no_reply_raises(corridor, answer):
    assert pushpeg.grade(corridor, answer).status == "malformed"
    grade = hanoi.grade(3, answer)
    assert (grade.moves, grade.distance_left, grade.credit) == (0, 7, 0)


@pytest.mark.parametrize("notation", ["reasoning-gym", "ragen", "lmgame", "gym", "jumanji", "pddl"])
def test_our_actions_are_graded_as_optimal(levels, notation):
    for level in levels:
        level = pushpeg.Level.parse(level.to_text(notation), notation)
        assert pushpeg.grade(level, pushpeg.solve(level, optimal="moves").actions()).excess == 0


def test_numbered_actions_need_their_notation(corridor):
    assert pushpeg.grade(corridor, np.array([1, 1, 1]), notation="jumanji").status == "solved"
    with pytest.raises(ValueError, match="notation"):
        pushpeg.grade(corridor, [1, 1, 1])
    for actions in ([44, 4], [444], [4, -1]):
        assert pushpeg.grade(corridor, actions, notation="gym").status == "malformed"
    assert pushpeg.grade(corridor, ["right"] * 3).status == "solved"


def test_a_grade_gives_the_state_for_the_next_turn(corridor):
    grade = pushpeg.grade(corridor, "rru")
    assert grade.end == pickle.loads(pickle.dumps(grade)).end == corridor.play("rr")


def test_hanoi_takes_moves_in_any_container():
    moves = list(hanoi.solve(2))
    triples = np.array([[1, 0, 1], [2, 0, 2], [1, 1, 2]])
    for answer in (iter(moves), triples, [move[1:] for move in moves], map(str, moves)):
        assert hanoi.grade(2, answer).status == "solved"
    assert hanoi.grade(2, [hanoi.Move(2, "A", "B")]).status == "illegal"
    assert hanoi.solve(2, from_=np.array([1, 2])) == hanoi.solve(2, from_=[1, 2]) != hanoi.solve(2)


def test_labels_grades_and_tables_agree_across_threads(levels):
    pushpeg.set_cache_limit(512 << 20)
    table, labels = pushpeg.Table(levels[1]), pushpeg.label(levels[1], radius=2)
    with ThreadPoolExecutor(4) as pool:
        graded = list(pool.map(lambda label: pushpeg.grade(label.level, "").distance_left, labels))
    assert graded == [label.distance for label in labels] and None in graded
    for label in labels:
        assert (table.distance(label.board), table.best(label.level)) == (
            label.distance,
            label.best,
        )


def test_hanoi_solutions_are_lazy_sequences():
    assert [str(move) for move in hanoi.solve(2)] == ["A -> B", "A -> C", "B -> C"]
    legend = pickle.loads(pickle.dumps(hanoi.solve(64)))
    assert legend.count == hanoi.count(64) == 2**64 - 1
    assert (legend[2**63 - 1], legend[-1].disc, len(legend[5:8])) == ((64, "A", "C"), 1, 3)
    assert legend.state_after(2**63) == "B" * 63 + "C"
    assert next(iter(hanoi.solve(10_000, variant="adjacent"))) == (1, "A", "B")
    with pytest.raises(IndexError):
        hanoi.solve(2)[3]
    with pytest.raises(LimitError):
        legend.actions()
    assert "<iframe" in hanoi.solve(3)._repr_html_()


def test_hanoi_is_graded_on_any_pegs():
    puzzle = {"pegs": 4, "from_": [1, 2, 1, 3], "to": "D"}
    moves = list(hanoi.solve(4, **puzzle))
    assert hanoi.grade(4, moves, **puzzle).excess == 0
    grade = hanoi.grade(4, moves[:-2], **puzzle)
    assert (grade.status, grade.distance_left, grade.fewest_moves) == ("unfinished", 2, len(moves))
    with pytest.raises(LimitError):
        hanoi.count(30, pegs=4, variant="adjacent")


def test_a_hanoi_state_may_be_stacks():
    for stacks in (
        {"A": [3, 2, 1], "B": [], "C": []},
        [[3, 2, 1], [], []],
        (np.array([3, 2, 1]), (), ()),
    ):
        assert hanoi.count(3, from_=stacks) == 7
    with pytest.raises(ValueError, match="not a disc"):
        hanoi.count(3, from_={1: "A", 2: "A", 3: "B"})


def test_a_board_may_be_cells_or_have_its_own_symbols():
    assert pushpeg.grade([list("#####"), list("#@$.#"), list("#####")], "R").status == "solved"
    symbols = "floor=.,worker=S,box=B,goal=T,edge=wall"
    assert pushpeg.grade("SB..T\n..#..", "RRR", symbols=symbols).status == "solved"
    assert pushpeg.Level.parse("SBT", symbols=symbols).board == "#####\n#@$.#\n#####"


def test_the_last_assistant_message_is_the_reply(corridor):
    def chat(content):
        return [
            {"role": "assistant", "content": "<answer>L</answer>"},
            {"role": "assistant", "content": content},
            {"role": "user", "content": "<answer>L</answer>"},
        ]

    parts = [{"type": "reasoning", "text": "L"}, {"type": "text", "text": "RRR"}]
    for answer in (chat("RRR"), chat(parts), chat("RRR")[1]):
        assert pushpeg.grade(corridor, answer).status == "solved"
    assert hanoi.grade(1, chat("A -> C")).status == "solved"
    for answer in (chat(None), [{"role": "user", "content": "RRR"}]):
        assert pushpeg.grade(corridor, answer).status == "malformed"


def test_a_grade_says_what_it_read_and_a_form_can_be_demanded(corridor):
    for text, found_in in [("<answer>{}</answer>", "tags"), (r"\boxed{{{}}}", "boxed")]:
        for answer_in in ("any", found_in):
            grade = pushpeg.grade(corridor, text.format("right x3"), answer_in=answer_in)
            assert (grade.status, grade.found_in, grade.read) == ("solved", found_in, "RRR")
            grade = hanoi.grade(1, text.format("1 to 3"), answer_in=answer_in)
            assert (grade.status, grade.found_in, grade.read) == ("solved", found_in, "A->C")
        assert pushpeg.grade(corridor, "RRR", answer_in=found_in).status == "malformed"
        assert hanoi.grade(1, "A -> C", answer_in=found_in).status == "malformed"
    with pytest.raises(ValueError, match="tags"):
        pushpeg.grade(corridor, "RRR", answer_in="tag")
