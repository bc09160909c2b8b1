import { lazy } from "../../values.ts";
import { Linear } from "./linear.ts";
import { Network } from "./network.ts";
import { Trees } from "./trees.ts";
import weights from "./weights.json" with { type: "json" };

/** The trained models, each unpacked on first use. `deno task train` writes the weights. */
export const MODEL = {
  screen: lazy(() => new Linear(weights.screen)),
  linear: lazy(() => new Linear(weights.linear)),
  network: lazy(() => new Network(weights.network)),
  invokes: lazy(() => new Trees(weights.invokes)),
  skill: lazy(() => new Trees(weights.skill)),
};
