"""The figures for researchers in docs/benchmarks.md, each beside its peer in the same run."""

import argparse
import json
import random
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import pushpeg
from pushpeg import Level, hanoi

TASKS = 300
CHANGED_ANSWERS = 1000


def cpu_time() -> float:
    """The CPU seconds of this process and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    """The least of three times, by default in CPU seconds of the whole process."""
    times = []
    for _ in range(3):
        started = clock()
        work()
        times.append(clock() - started)
    return min(times)


def grading(args: argparse.Namespace) -> None:
    """Agreement with reasoning-gym's Sokoban scorer, and the speed of grading."""
    import reasoning_gym

    rng = random.Random(0)
    scorer = reasoning_gym.create_dataset("sokoban", size=TASKS, seed=args.seed)
    tasks = list(scorer)
    levels = [Level.parse(task["question"], "reasoning-gym") for task in tasks]
    answers = [str(outcome.actions()) for outcome in pushpeg.solve_many(levels)]
    full = sum(scorer.score_answer(*pair) == 1 for pair in zip(answers, tasks, strict=True))
    cases = []
    for index in (number % TASKS for number in range(CHANGED_ANSWERS)):
        answer, at = answers[index], rng.randint(0, len(answers[index]))
        cases.append((tasks[index], levels[index], answer[:at] + rng.choice("LURD") + answer[at:]))
    grade = partial(pushpeg.grade, notation="reasoning-gym", blocked="ignore")

    def theirs() -> list[bool]:
        return [scorer.score_answer(answer, task) == 1 for task, _, answer in cases]

    def from_text() -> list[bool]:
        return [
            grade(task["metadata"]["gamestr"], answer).status == "solved"
            for task, _, answer in cases
        ]

    def from_level() -> list[bool]:
        return [grade(level, answer).status == "solved" for _, level, answer in cases]

    agreed = np.equal(theirs(), from_text()).sum()
    print(f"Sokoban: {full} full marks; {agreed} verdicts agree, of which {sum(theirs())} solved")
    for way in (theirs, from_text, from_level):
        print(f"  {way.__name__}: {len(cases) / seconds(way):,.0f} a second")
    started = time.process_time()
    known = sum(grade(level, answer).credit is not None for _, level, answer in cases)
    rate = len(cases) / (time.process_time() - started)
    print(f"  with distances: {rate:,.0f} a second; {known} have credit")


def towers(args: argparse.Namespace) -> None:
    """Agreement with reasoning-gym's scorer for the Tower of Hanoi."""
    import reasoning_gym

    rng, full, agreed = random.Random(0), 0, Counter[str]()
    scorer = reasoning_gym.create_dataset("tower_of_hanoi", size=TASKS, seed=args.seed)
    for number in range(CHANGED_ANSWERS):
        task = scorer[number % TASKS]
        given = task["metadata"]
        discs, pegs = given["num_disks"], given["num_pegs"]
        puzzle = {"pegs": pegs, "from_": given["start_peg"], "to": given["target_peg"]}
        lines = hanoi.solve(discs, **puzzle).actions("reasoning-gym").splitlines()
        full += number < TASKS and scorer.score_answer("\n".join(lines), task) == 1
        source, target = rng.sample(range(1, pegs + 1), 2)
        move = f"Move disk {rng.randint(1, discs)} from Peg {source} to Peg {target}"
        lines.insert(rng.randint(0, len(lines)), move)
        verdict = {0: "illegal", 0.05: "unfinished"}.get(
            scorer.score_answer("\n".join(lines), task), "solved"
        )
        agreed[verdict] += hanoi.grade(discs, "\n".join(lines), **puzzle).status == verdict
    print(f"Hanoi: {full} full marks; {agreed.total()} verdicts agree: {dict(agreed)}")


def stepping(args: argparse.Namespace) -> None:
    """Steps a second under random actions, resets included."""
    import envpool
    from gym_sokoban.envs import SokobanEnv

    rng, levels = np.random.default_rng(0), pushpeg.read(args.levels)

    def measure(
        name: str, step: Callable[[Any], Any], choices: int, shape: tuple[int, ...]
    ) -> None:
        actions = rng.integers(choices, size=shape, dtype=np.int32)

        def run() -> None:
            for action in actions:
                step(action)

        print(f"{name}: {actions.size / seconds(run):,.0f} steps a second")

    for name, settings, shape in [
        ("grid", {}, (605, 1024)),
        ("grid, 64 environments", {}, (6050, 64)),
        ("RGB, 1 pixel a square", {"observation": "rgb", "tile_size": 1}, (605, 1024)),
        ("RGB, 16 pixels a square, 64 environments", {"observation": "rgb"}, (242, 64)),
        ("grid and exact info, 20 levels", {"exact": True, "levels": levels[:20]}, (121, 1024)),
    ]:
        arguments: dict[str, Any] = {"levels": levels, "actions": "jumanji", **settings}  # type: ignore[dict-item]
        envs = gymnasium.make_vec("pushpeg/Sokoban-v0", num_envs=shape[1], **arguments)
        envs.reset(seed=0)
        measure(f"pushpeg, {name}", envs.step, 4, shape)

    pool = envpool.make_gymnasium("Sokoban-v0", num_envs=1024, num_threads=1, **args.envpool)
    pool.reset()
    measure(f"envpool, {pool.observation_space}", pool.step, 4, (121, 1024))
    # Its resets generate a level, which takes seconds, so they are left out.
    single = SokobanEnv(dim_room=(10, 10), num_boxes=4, max_steps=10**9)
    for mode in ("rgb_array", "tiny_rgb_array"):
        measure(f"gym-sokoban, {mode}", partial(single.step, observation_mode=mode), 9, (300,))


def solving(args: argparse.Namespace) -> None:
    """Times to read and solve a file, from Python and from the command line."""

    def in_python(threads: int, optimal: Any) -> None:
        outcomes = pushpeg.solve_many(pushpeg.read(args.levels), threads=threads, optimal=optimal)
        assert all(outcome.status == "solved" for outcome in outcomes)

    for optimal in (None, "moves"):
        command = [args.pushpeg, "sokoban", "solve", args.levels, "--json", "--threads=1"]
        command += [f"--optimal={optimal}"] if optimal else []
        run = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        ways: list[Callable[[], object]] = [
            run,
            partial(in_python, 1, optimal),
            partial(in_python, 2, optimal),
        ]
        for name, clock in (("wall", time.perf_counter), ("CPU", cpu_time)):
            line, one, two = (seconds(way, clock) for way in ways)
            print(f"optimal={optimal}, {name} seconds: command line {line:.3f},", end=" ")
            print(f"solve_many {one:.3f}, on two threads {two:.3f}")


def planning(args: argparse.Namespace) -> None:
    """Plans for a folder of problems, checked by unified-planning against the folder's domain."""
    from unified_planning.engines import SequentialPlanValidator
    from unified_planning.io import PDDLReader

    flags = ["--notation=pddl", "--actions=pddl", "--optimal=pushes", "--threads=1", "--json"]
    output = subprocess.run(
        [args.pushpeg, "sokoban", "solve", args.folder, *flags], stdout=subprocess.PIPE, check=False
    )
    for result in map(json.loads, output.stdout.splitlines()):
        reader = PDDLReader()
        problem = reader.parse_problem(str(args.folder / "domain.pddl"), result["file"])
        check = SequentialPlanValidator().validate(
            problem, reader.parse_plan_string(problem, result["actions"])
        )
        (cost,) = check.metric_evaluations.values()
        print(
            result["file"],
            check.status.name,
            f"cost {cost},",
            result["status"],
            f"in {result['seconds']:.3f} s",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {part.__name__: part for part in (grading, towers, stepping, solving, planning)}
    parser.add_argument("part", choices=parts)
    parser.add_argument("--levels", type=Path, help="for stepping and solving: Boxoban levels")
    parser.add_argument("--envpool", type=json.loads, default={}, help="its settings, as JSON")
    parser.add_argument("--folder", type=Path, help="for planning: problems and their domain.pddl")
    parser.add_argument("--pushpeg", default="pushpeg", help="a release build of the command")
    parser.add_argument("--seed", type=int, default=1, help="of reasoning-gym's tasks")
    args = parser.parse_args()
    parts[args.part](args)


if __name__ == "__main__":
    main()
