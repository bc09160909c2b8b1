"""Fits the network: first to unlabelled prose, then to the labels."""

import hashlib
from collections import Counter
from pathlib import Path

import numpy as np
import torch

from common import Json, fit_folds, folds_of, read_rows, write
from labels import CLASSES, examples_of, loss_of
from network_model import UNKNOWN, Network, Shape, pretrain

SHAPE = Shape(vector=48, forward=64, backward=32, hidden=64, pretraining_steps=4_000)
WORDS = 4000
# Room for the tokens that say how a name is marked and where it stands, which prose does not have.
TRAITS = 200
BATCH, EPOCHS, RATE = 96, 5, 4e-3

Parts = list[torch.Tensor]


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


def lengths_of(parts: Parts) -> torch.Tensor:
    """Rows of like length go together, which halves the time."""
    return (parts[0] > 0).sum(1) + 100 * ((parts[2] > 0).sum(1) > 1)


def train(network: Network, parts: Parts, allowed: torch.Tensor, weights: torch.Tensor) -> None:
    lengths, steps = lengths_of(parts), len(weights) // BATCH
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, EPOCHS * steps, pct_start=0.1)
    network.train()
    for _ in range(EPOCHS):
        chunks = torch.randperm(len(weights)).split(8 * BATCH)
        ordered = torch.cat([chunk[lengths[chunk].argsort(stable=True)] for chunk in chunks])
        for step in torch.randperm(steps):
            batch = ordered[step * BATCH : (step + 1) * BATCH]
            optimizer.zero_grad()
            (loss_of(network([part[batch] for part in parts]), allowed[batch]) * weights[batch]).mean().backward()
            optimizer.step()
            schedule.step()
    network.eval()


@torch.no_grad()
def predict(network: Network, parts: Parts) -> torch.Tensor:
    order = lengths_of(parts).argsort(stable=True)
    return torch.cat([network([part[batch] for part in parts]) for batch in order.split(512)])[order.argsort()]


def main() -> None:
    prose_rows, rows = read_rows("prose"), read_rows("places")
    classes = {word: name for row in prose_rows for word, name in row["classes"].items()}
    spread = ranked(prose_rows, "tokens")
    words = ["<padding>", "<unknown>", *sorted(spread, key=lambda word: (word not in classes, -spread[word], word))][
        :WORDS
    ]
    word_indices = {word: index for index, word in enumerate(words)}
    prose = padded([[token for row in prose_rows for token in row["tokens"]]], word_indices)[0]
    traits = ranked([row | {"traits": row["bags"][0] + row["bags"][1][:1]} for row in rows], "traits")
    vocabulary = (
        words
        + [
            trait
            for trait, count in traits.most_common()
            if trait[0] == "<" and trait not in word_indices and count > 1
        ]
    )[: WORDS + TRAITS]
    names = ["", *sorted(set(classes.values()))]
    word_classes = torch.tensor([names.index(classes.get(word, "")) for word in words] + [0] * TRAITS)
    start = pretrained(SHAPE, word_classes, prose)

    indices = {word: index for index, word in enumerate(vocabulary)}
    parts = [padded([row[key] for row in rows], indices) for key in ("left", "right", "leadIn")]
    parts += [padded(list(bag), indices) for bag in zip(*(row["bags"] for row in rows), strict=True)]
    labelled, allowed, weights = examples_of(rows)

    def fit(train_rows: np.ndarray) -> tuple[np.ndarray, Json]:
        begin(seed=1)
        network = Network(SHAPE, word_classes, len(CLASSES))
        network.load_state_dict(torch.load(start))
        chosen = train_rows[labelled]
        train(network, [part[labelled[chosen]] for part in parts], allowed[chosen], weights[chosen])
        model = network.round_and_store(vocabulary)
        return predict(network, parts).numpy().astype(np.float64), model

    write("network", *fit_folds(fit, folds_of(rows)))


if __name__ == "__main__":
    main()
