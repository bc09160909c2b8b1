"""Fits the boosted trees, on scores that the other models gave to libraries which they had not seen."""

import lightgbm
import numpy as np

from common import Json, encoded, fit_folds, folds_of, read_rows, write

LEAF = 255
SETTINGS = {"objective": "binary", "learning_rate": 0.06, "feature_fraction": 0.4, "lambda_l2": 20, "max_bin": 63}
REPEATABLE = {"seed": 1, "deterministic": True, "force_col_wise": True, "num_threads": 1, "verbose": -1}
# For each label code, whether it invokes and how much that counts. Other codes are no edge, and count in full.
INVOKES = {"I": (1, 1.0), "B": (1, 1.0), "B?": (1, 1.0), "I?": (1, 0.15), "x": (0, 0.0), "z": (0, 0.0)}
# Likewise, whether it is a skill. Other codes are.
IS_SKILL = {"x": (0, 1.0), "e": (1, 0.3), "z": (0, 0.0)}

Example = tuple[int, int, float]


def stored(booster: lightgbm.Booster) -> Json:
    nodes: list[list[float]] = []

    def add(node: Json) -> None:
        at = len(nodes)
        if "leaf_value" in node:
            nodes.append([LEAF, 0, 0, node["leaf_value"]])
            return
        # The inputs are 32-bit floats, so the largest of those up to the threshold splits them alike.
        threshold = np.float32(node["threshold"])
        if float(threshold) > node["threshold"]:
            threshold = np.nextafter(threshold, np.float32("-inf"))
        nodes.append([node["split_feature"], float(threshold), 0, 0])
        add(node["left_child"])
        nodes[at][2] = len(nodes) - at
        add(node["right_child"])

    roots = []
    for tree in booster.dump_model()["tree_info"]:
        roots.append(len(nodes))
        add(tree["tree_structure"])
    features, thresholds, jumps, values = np.array(nodes).T
    columns = {
        "features": (features, "u1"),
        "thresholds": (thresholds, "<f4"),
        "jumps": (jumps, "u1"),
        "values": ((values * 4096).round(), "<i2"),
    }
    return {name: encoded(*column) for name, column in columns.items()} | {"roots": roots}


def fit_trees(
    name: str, inputs: np.ndarray, folds: np.ndarray, examples: list[Example], rounds: int, settings: Json
) -> None:
    indices, labels, weights = (
        np.array(column) for column in zip(*(each for each in examples if each[2] > 0), strict=True)
    )

    def fit(train: np.ndarray) -> tuple[np.ndarray, Json]:
        chosen = train[indices]
        data = lightgbm.Dataset(inputs[indices[chosen]], labels[chosen], weight=weights[chosen])
        booster = lightgbm.train(SETTINGS | REPEATABLE | settings, data, rounds)
        return np.asarray(booster.predict(inputs, raw_score=True, num_threads=1))[:, None], stored(booster)

    write(name, *fit_folds(fit, folds))


def skill_examples(rows: list[Json]) -> list[Example]:
    """Each row as if the catalog lacked its name. Then, a second time, the rows whose name it has."""
    examples = []
    for index, row in enumerate(rows):
        codes = [code for code in row["codes"] if code != "n"]
        # With no label, a catalog name is most likely a skill's, and any other name not: least of all a bare one.
        guess = (int(row["isLikely"]), 0.5 if row["isBare"] and not row["isKnown"] else 0.1)
        labels = [IS_SKILL.get(code, (1, 1.0)) for code in codes] or [guess]
        for label, weight in labels:
            examples.append((index, label, weight / len(labels)))
            if row["isKnown"] and codes:
                examples.append((len(rows) + index, label, weight / len(labels)))
    return examples


def main() -> None:
    rows = read_rows("evidence")
    reading_names, skill_names = rows[0]["names"]
    inputs = np.array([row["values"] for row in rows], np.float32)
    folds = folds_of(rows)

    calls = [(index, *INVOKES.get(code, (0, 1.0))) for index, row in enumerate(rows) for code in row["codes"]]
    rising = [int("invokes" in name) for name in reading_names]
    fit_trees(
        "invokes",
        inputs[:, : len(reading_names)],
        folds,
        calls,
        120,
        {"num_leaves": 10, "min_data_in_leaf": 100, "monotone_constraints": rising},
    )

    both = np.block([[inputs, np.zeros((len(rows), 1), np.float32)], [inputs, np.ones((len(rows), 1), np.float32)]])
    rising = [
        int(name.startswith("catalog") and name != "catalog size" or "screen" in name)
        for name in reading_names + skill_names
    ]
    fit_trees(
        "skill",
        both,
        np.tile(folds, 2),
        skill_examples(rows),
        300,
        {"num_leaves": 24, "min_data_in_leaf": 60, "monotone_constraints": [*rising, 1]},
    )


if __name__ == "__main__":
    main()
