"""Evaluate a model on new Sokoban levels with Inspect.

inspect eval inspect_task.py --model mockllm/model      # needs no model
inspect eval inspect_task.py --model PROVIDER/NAME -T count=100 -T boxes=3
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

import pushpeg


@scorer(metrics={"solved": [mean(), stderr()], "reward": [mean(), stderr()]})
def replayed() -> Scorer:
    reward = pushpeg.rewards.sokoban(answer_in="tags")

    async def score(state: TaskState, target: Target) -> Score:
        reply, board = state.output.completion, state.metadata["board"]
        grade = pushpeg.grade(board, reply, answer_in="tags")
        value = {"solved": float(grade.status == "solved"), "reward": reward.score(reply, board)}
        return Score(value=value, answer=grade.read, explanation=grade.message)

    return score


@task
def sokoban(count: int = 20, side: int = 7, boxes: int = 2, seed: int = 0) -> Task:
    levels = pushpeg.generate(count, size=(side, side), boxes=boxes, seed=seed)
    samples = [Sample(row.pop("prompt"), metadata=row) for row in pushpeg.tasks.sokoban(levels)]
    return Task(samples, solver=generate(), scorer=replayed())
