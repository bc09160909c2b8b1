"""Turns label codes into what the linear model and the network are fitted to."""

import numpy as np
import torch

from common import Json

CLASSES = "IBRFxdsholaeum"  # As in src/reading/classes.ts.
NO_EDGE = "xdsholaeum"
# The classes that a code allows, and its weight. An undecided label is a weak one for its edge.
MEANINGS = {code: (code, 1.0) for code in CLASSES} | {
    "I?": ("I", 0.3),
    "F?": ("F", 0.4),
    "R?": ("RB", 0.4),
    "B?": ("IB", 1.0),
    "n": (NO_EDGE, 1.0),
}
# The phrasings are promises, so they must be learnt one by one.
REPEATS = {"fixtures/phrasings": 7}
EDGES = torch.tensor([[code in codes for code in CLASSES] for codes in ("IB", "RB", "F")])


def examples_of(rows: list[Json]) -> tuple[np.ndarray, torch.Tensor, torch.Tensor]:
    """For each reading of each labelled row: the row's index, the classes that it allows, and its weight."""
    readings = [
        (index, *MEANINGS[code])
        for index, row in enumerate(rows)
        for code in row["codes"] * REPEATS.get(row["group"], 1)
        if code in MEANINGS
    ]
    allowed = torch.tensor([[code in codes for code in CLASSES] for _, codes, _ in readings])
    weights = [weight / len(rows[index]["codes"]) ** 0.5 for index, _, weight in readings]
    return np.array([index for index, _, _ in readings]), allowed, torch.tensor(weights)


def loss_of(logits: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
    """Each row's loss: for its class, and once more for whether it is an edge, which matters most."""
    logs = logits.log_softmax(-1)

    def surprise(classes: torch.Tensor) -> torch.Tensor:
        return -logs.masked_fill(~classes, -1e4).logsumexp(-1)

    is_edge = EDGES.any(0)
    same_side = torch.where((allowed & is_edge).any(-1, keepdim=True), allowed, ~is_edge)
    return surprise(allowed) + surprise(same_side)
