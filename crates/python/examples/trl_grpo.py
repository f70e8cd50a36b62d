"""Train a model on new Sokoban levels with TRL's GRPO.

python trl_grpo.py OUT                                   # two steps, which need no GPU
python trl_grpo.py OUT --model NAME --steps 500 --tokens 1024 --side 7 --boxes 2
"""

import argparse

import torch
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import pushpeg

GROUP = 8
# A tiny model gives no moves until it has seen some, and replies that all earn 0 teach nothing.
FIRST_TRY = [
    {"role": "assistant", "content": "<answer>up, left</answer>"},
    {"role": "user", "content": "Try again, in the same form."},
]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a model on Sokoban with GRPO.")
    parser.add_argument("out", help="the folder for the trained model")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=2, help="each has a level of its own")
    parser.add_argument("--tokens", type=int, default=16, help="the most in a reply")
    parser.add_argument("--side", type=int, default=6)
    parser.add_argument("--boxes", type=int, default=1)
    args = parser.parse_args()

    levels = pushpeg.generate(args.steps, size=(args.side, args.side), boxes=args.boxes)
    rows = pushpeg.tasks.sokoban(levels, chat=True)
    has_gpu = torch.cuda.is_available()
    trainer = GRPOTrainer(
        model=args.model,
        train_dataset=Dataset.from_list(
            [row | {"prompt": row["prompt"] + FIRST_TRY} for row in rows]
        ),
        reward_funcs=pushpeg.rewards.sokoban(answer_in="tags", well_formed=0.1),
        args=GRPOConfig(
            args.out,
            max_steps=args.steps,
            num_generations=GROUP,
            per_device_train_batch_size=GROUP,
            max_completion_length=args.tokens,
            logging_steps=1,
            use_cpu=not has_gpu,
            bf16=has_gpu,
            gradient_checkpointing=has_gpu,
            report_to="none",
        ),
    )
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    main()
