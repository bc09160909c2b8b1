import type { SkillGraph, SkillNode } from "../graph/skill_graph.ts";
import { insideOf } from "../markdown/fences.ts";
import { lineOf } from "../markdown/location.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { isRecord } from "../values.ts";
import type { Rule, Violation } from "./rule.ts";

export const pipelineInput: Rule = {
  code: "pipeline-input",
  severity: "error",
  evidence: "stated",
  explanation: "In a `pipeline:` block, a stage takes its input from an earlier stage.",
  example: {
    "skills/bake/SKILL.md": "~~~yaml\npipeline:\n  - stage: bake\n    input: mix.output\n~~~",
  },
  onGraph: (graph) =>
    graph.readableNodes().filter(({ path }) => graph.workspace.text(path).includes("pipeline:"))
      .flatMap((node) => violationsIn(node, graph)),
};

function violationsIn(node: SkillNode, graph: SkillGraph): Violation[] {
  const { path } = node;
  const { text, fences, source } = graph.workspace.markdown(node);
  return fences.flatMap((fence) => {
    const { start, end } = insideOf(text, fence);
    const lines = text.slice(start, end).split("\n");
    if (!/^(?:ya?ml)?$/.test(fence.language) || !lines.some((line) => /^\s*pipeline:(?:\s|$)/.test(line))) return [];
    const firstLine = source.place(fence.start).line + 1;
    const { value, error } = parseYaml(lines.join("\n"));
    if (error) {
      graph.passOver(
        path,
        `The pipeline block at line ${firstLine} is not valid YAML (${error}), so its inputs are unchecked.`,
      );
    }
    const stages = stagesIn(value);
    const earlier: string[] = [];
    let at = 0;
    const advanceTo = (word: string): number =>
      at += Math.max(0, lines.slice(at).findIndex((line) => line.includes(word)));
    return stages.flatMap(({ stage, input }) => {
      advanceTo(`stage: ${stage}`);
      const problems = stageNamesIn(input).filter(({ name }) => !earlier.includes(name)).map(({ name, written }) => {
        const advice = earlier.length > 0
          ? `The earlier stages are ${earlier.slice(-10).join(", ")}.`
          : "No stage comes before it.";
        const message =
          `The stage ${stage} takes its input from ${name}, which is no earlier stage. ${advice} Correct the input, or reorder the stages.`;
        return { ...lineOf(path, firstLine + advanceTo(written)), message };
      });
      earlier.push(String(stage));
      return problems;
    });
  });
}

function stagesIn(value: unknown): Record<string, unknown>[] {
  const holder = isRecord(value)
    ? [value, ...Object.values(value)].find((part) => isRecord(part) && "pipeline" in part)
    : undefined;
  const pipeline = isRecord(holder) ? holder.pipeline : undefined;
  const stages = isRecord(pipeline) ? pipeline.stages : pipeline;
  return Array.isArray(stages)
    ? stages.filter(isRecord).filter(({ stage }) => typeof stage === "string" || typeof stage === "number")
    : [];
}

/** `collect.output`, or a map or list of such. Any other value, such as `all_stages: true`, names no stage. */
function stageNamesIn(input: unknown): { name: string; written: string }[] {
  const values = isRecord(input) ? Object.values(input) : [input].flat();
  return values.flatMap((written) => {
    const name = typeof written === "string" ? /^([\w-]+)\.outputs?\b/.exec(written)?.[1] : undefined;
    return name ? [{ name, written: written as string }] : [];
  });
}
