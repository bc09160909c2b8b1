"""Fits the network. One that is too large to ship learns the labels, and then labels every mention for the small one."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from common import Json, fit_folds, folds_of, read_rows, write
from joblib import Parallel, delayed
from labels import CLASSES, examples_of, imitation_loss, loss_of
from network_model import UNKNOWN, Network, Shape, pretrain, quickly

TEACHER = Shape(vector=96, forward=192, backward=96, hidden=128, pretraining_steps=10_000)
STUDENT = Shape(vector=48, forward=64, backward=32, hidden=64, pretraining_steps=4_000)
WORDS = 4000
# Room for the tokens that say how a name is marked and where it stands, which prose does not have.
TRAITS = 200
BATCH = 96

# Of the unlabelled mentions that the teacher is sure are no skills, the share that the student sees in a round.
EASY_SHARE = 0.15

Parts = list[torch.Tensor]
# From the scores of some examples and those examples' indices, a loss for each.
Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def ranked(rows: list[Json], tokens_of: str) -> Counter[str]:
    """In how many libraries each token stands."""
    by_group: dict[str, set[str]] = {}
    for row in rows:
        by_group.setdefault(row["group"], set()).update(row[tokens_of])
    return Counter(token for tokens in by_group.values() for token in sorted(tokens))


def padded(sequences: list[list[str]], indices: dict[str, int]) -> torch.Tensor:
    table = np.zeros((len(sequences), max(1, *map(len, sequences))), np.int64)
    for row, sequence in enumerate(sequences):
        table[row, : len(sequence)] = [indices.get(token, UNKNOWN) for token in sequence]
    return torch.tensor(table)


def pretrained(shape: Shape, word_classes: torch.Tensor, prose: torch.Tensor) -> Path:
    """This takes most of the time, and new labels do not change it, so it is kept."""
    digest = hashlib.sha256(repr(shape).encode() + word_classes.numpy().tobytes() + prose.numpy().tobytes())
    path = Path(f"pretrained-{digest.hexdigest()[:16]}.pt")
    if not path.exists():
        begin(seed=0)
        network = Network(shape, word_classes, len(CLASSES))
        pretrain(network, shape, prose)
        torch.save(network.state_dict(), path)
    return path


def begin(seed: int) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)


def train(network: Network, parts: Parts, epochs: list[torch.Tensor], rate: float, loss: Loss) -> None:
    """`epochs` has the rows of each round. Rows of like length go together, which halves the time."""
    lengths = (parts[0] > 0).sum(1) + 100 * ((parts[2] > 0).sum(1) > 1)
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, sum(len(rows) // BATCH for rows in epochs), pct_start=0.1)
    network.train()
    for rows in epochs:
        chunks = rows[torch.randperm(len(rows))].split(8 * BATCH)
        ordered = torch.cat([chunk[lengths[chunk].argsort(stable=True)] for chunk in chunks])
        for step in torch.randperm(len(rows) // BATCH):
            batch = ordered[step * BATCH : (step + 1) * BATCH]
            with quickly():
                logits = network([part[batch] for part in parts])
            optimizer.zero_grad()
            loss(logits, batch).mean().backward()
            optimizer.step()
            schedule.step()
    network.eval()


@torch.no_grad()
def predict(network: Network, parts: Parts) -> torch.Tensor:
    order = ((parts[0] > 0).sum(1) + 100 * ((parts[2] > 0).sum(1) > 1)).argsort(stable=True)
    return torch.cat([network([part[batch] for part in parts]) for batch in order.split(512)])[order.argsort()]


def main() -> None:
    prose_rows, rows = read_rows("prose"), read_rows("places")
    classes = {word: name for row in prose_rows for word, name in row["classes"].items()}
    spread = ranked(prose_rows, "tokens")
    words = ["<padding>", "<unknown>", *sorted(spread, key=lambda word: (word not in classes, -spread[word], word))][:WORDS]
    word_indices = {word: index for index, word in enumerate(words)}
    prose = padded([[token for row in prose_rows for token in row["tokens"]]], word_indices)[0]
    traits = ranked([row | {"traits": row["bags"][0] + row["bags"][1][:1]} for row in rows], "traits")
    vocabulary = (words + [trait for trait, count in traits.most_common() if trait[0] == "<" and trait not in word_indices and count > 1])[: WORDS + TRAITS]
    names = ["", *sorted(set(classes.values()))]
    word_classes = torch.tensor([names.index(classes.get(word, "")) for word in words] + [0] * TRAITS)
    starts = Parallel(n_jobs=-1)(delayed(pretrained)(shape, word_classes, prose) for shape in (TEACHER, STUDENT))

    indices = {word: index for index, word in enumerate(vocabulary)}
    parts = [padded([row[key] for row in rows], indices) for key in ("left", "right", "leadIn")]
    parts += [padded(list(bag), indices) for bag in zip(*(row["bags"] for row in rows), strict=True)]
    labelled, allowed, weights = examples_of(rows)
    labelled_parts = [part[labelled] for part in parts]

    def fresh(shape: Shape, start: Path) -> Network:
        network = Network(shape, word_classes, len(CLASSES))
        network.load_state_dict(torch.load(start))
        return network

    def fit(train_rows: np.ndarray) -> tuple[np.ndarray, Json]:
        begin(seed=1)
        teacher, student = fresh(TEACHER, starts[0]), fresh(STUDENT, starts[1])
        examples = torch.tensor(np.flatnonzero(train_rows[labelled]))
        train(teacher, labelled_parts, [examples] * 3, 2e-3, lambda logits, batch: loss_of(logits, allowed[batch]) * weights[batch])
        taught = predict(teacher, parts).softmax(-1)

        # The student's examples are the labelled ones, then every row with the teacher's word alone.
        rows_of = torch.cat([torch.tensor(labelled), torch.arange(len(rows))])
        known = torch.cat([allowed, torch.ones(len(rows), len(CLASSES), dtype=torch.bool)])
        trust = torch.cat([weights, torch.zeros(len(rows))])
        is_open = torch.tensor(train_rows & ~np.isin(np.arange(len(rows)), labelled))
        share = torch.where(taught[:, CLASSES.index("x")] > 0.9, EASY_SHARE, 1.0) * is_open
        rounds = [torch.cat([examples, len(labelled) + (torch.rand(len(rows)) < share).nonzero()[:, 0]]) for _ in range(4)]

        def loss(logits: torch.Tensor, batch: torch.Tensor) -> torch.Tensor:
            return imitation_loss(logits, taught[rows_of[batch]]) + 0.5 * trust[batch] * loss_of(logits, known[batch])

        train(student, [part[rows_of] for part in parts], rounds, 5e-3, loss)
        model = student.round_and_store(vocabulary)
        return predict(student, parts).numpy().astype(np.float64), model

    write("network", *fit_folds(fit, folds_of(rows)))


if __name__ == "__main__":
    main()
