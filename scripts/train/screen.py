"""Fits the screen: from a candidate's words and marks alone, the log-odds that it names a skill."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from common import Json, fit_folds, folds_of, known_keys, matrix_of, read_rows, sparse_table, write

LEAST_GROUPS = 3


def main() -> None:
    rows = read_rows("screen")
    keys = known_keys(rows, LEAST_GROUPS)
    features = matrix_of(rows, keys)
    labels, weights = (np.array([row[key] for row in rows]) for key in ("label", "weight"))

    def fit(train: np.ndarray) -> tuple[np.ndarray, Json]:
        model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=300, tol=1e-5)
        model.fit(features[train], labels[train], sample_weight=weights[train])
        table, rounded = sparse_table(keys, model.coef_.T, least=0.02)
        return features @ rounded, table

    write("screen", *fit_folds(fit, folds_of(rows)))


if __name__ == "__main__":
    main()
