"""Fits the linear model: from the named features of a place, a score for each class."""

import numpy as np
import torch
from scipy.optimize import minimize

from common import Json, fit_folds, folds_of, known_keys, matrix_of, read_rows, sparse_table, write
from labels import CLASSES, examples_of, loss_of

LEAST_GROUPS = 3
PENALTY = 6.0


def main() -> None:
    rows = read_rows("places")
    keys = known_keys(rows, LEAST_GROUPS)
    features = matrix_of(rows, keys)
    indices, allowed, weights = examples_of(rows)

    def fit(train: np.ndarray) -> tuple[np.ndarray, Json]:
        torch.set_num_threads(1)
        chosen = train[indices]
        inputs = features[indices[chosen]]

        def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
            table = flat.reshape(len(keys), len(CLASSES)).astype(np.float32)
            logits = torch.tensor(inputs @ table, requires_grad=True)
            loss = (loss_of(logits, allowed[chosen]) * weights[chosen]).sum()
            (gradient,) = torch.autograd.grad(loss, logits)
            return loss.item() + PENALTY / 2 * flat @ flat, (inputs.T @ gradient.numpy()).ravel() + PENALTY * flat

        result = minimize(
            objective,
            np.zeros(len(keys) * len(CLASSES)),
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": 70, "maxcor": 5},
        )
        table, rounded = sparse_table(keys, result.x.reshape(len(keys), -1), least=0.11)
        return features @ rounded, table

    write("linear", *fit_folds(fit, folds_of(rows)))


if __name__ == "__main__":
    main()
