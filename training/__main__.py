"""Train the network by self-play, going on from the checkpoint if there is one."""

import argparse
import os
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from games.bots.network.policy import load

from .checkpoint import Checkpoint
from .epochs import run_epoch, start
from .evaluation import game_points, with_each_partner
from .model import Policy
from .schedule import Plan

BATCHES_AN_EPOCH, BATCHES_MEASURED = 6, 20


def set_up() -> torch.dtype:
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")  # room for a kernel for each size of batch
    threadpool_limits(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # bfloat16 is four times as fast where the processor has it, and much slower where it has not.
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def new_and_old(checkpoint: Checkpoint, dtype: torch.dtype) -> tuple[Policy, Policy]:
    return Policy.of(checkpoint.average).to(dtype), Policy.of(load(1)).to(dtype)


def train(checkpoint: Checkpoint, path: Path, dtype: torch.dtype) -> None:
    while checkpoint.epochs < checkpoint.plan.epochs:
        checkpoint, figures = run_epoch(checkpoint, dtype)
        checkpoint.write(path)
        figures["against version 1"] = game_points(2 * new_and_old(checkpoint, dtype), BATCHES_AN_EPOCH).mean()
        print(f"{checkpoint}:", ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=Path("training/checkpoint.npz"), help="default: %(default)s")
    parser.add_argument("--epochs", type=int, help=f"the length of the run; default: {Plan().epochs}")
    parser.add_argument("--steady-epochs", type=int, help=f"before the rates fall; default: {Plan().steady_epochs}")
    parser.add_argument("--seed", type=int, help=f"default: {Plan().seed}")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--export", type=Path, metavar="FILE", help="only write the checkpoint's weights for the bots")
    instead.add_argument("--measure", action="store_true", help="only compare them with version 1")
    arguments = parser.parse_args()
    path, dtype = arguments.checkpoint, set_up()
    if not path.parent.is_dir() or ((arguments.export or arguments.measure) and not path.is_file()):
        parser.error(f"cannot find {path}")
    asked = {name: value for name, value in vars(arguments).items() if name in Plan._fields and value is not None}
    checkpoint = Checkpoint.read(path) if path.exists() else start(Plan(**asked))
    try:
        checkpoint = checkpoint.replanned(checkpoint.plan._replace(**asked))
    except ValueError as error:
        parser.error(str(error))
    print(f"{checkpoint}: in {dtype}", flush=True)
    if arguments.export:
        np.savez(arguments.export, allow_pickle=False, **checkpoint.average)
    elif arguments.measure:
        print(*with_each_partner(*new_and_old(checkpoint, dtype), BATCHES_MEASURED), sep="\n")
    else:
        train(checkpoint, path, dtype)


if __name__ == "__main__":
    main()
