import { parseYaml } from "../deps/yaml.ts";
import type { Survey } from "../graph/survey.ts";
import type { ReadSkill } from "../library/read_skill.ts";
import { isRecord } from "../values.ts";
import { type Problem, problemAt } from "./problem.ts";

/** The stages of a skill's `pipeline:` blocks whose `input` names no earlier stage. */
export function pipelineInputs({ path, document: { text, fences, source } }: ReadSkill, survey: Survey): Problem[] {
  return fences.flatMap((fence) => {
    const lines = text.slice(fence.start, fence.end).split("\n").slice(1).filter((line) =>
      !/^\s*(?:```|~~~)/.test(line)
    );
    if (!/^(?:ya?ml)?$/.test(fence.language) || !lines.some((line) => /^\s*pipeline:(?:\s|$)/.test(line))) return [];
    const firstLine = source.place(fence.start).line + 1;
    const { value, error } = parseYaml(lines.join("\n"));
    if (error) {
      survey.passOver(
        path,
        `The pipeline block at line ${firstLine} is not valid YAML (${error}), so its inputs are unchecked.`,
      );
    }
    const stages = stagesIn(value);
    const earlier: string[] = [];
    let at = 0;
    const lineOf = (word: string): number =>
      at += Math.max(0, lines.slice(at).findIndex((line) => line.includes(word)));
    return stages.flatMap(({ stage, input }) => {
      lineOf(`stage: ${stage}`);
      const problems = stageNamesIn(input).filter(({ name }) => !earlier.includes(name)).map(({ name, written }) => {
        const advice = earlier.length > 0
          ? `The earlier stages are ${earlier.slice(-10).join(", ")}.`
          : "No stage comes before it.";
        const message =
          `The stage ${stage} takes its input from ${name}, which is no earlier stage. ${advice} Correct the input, or reorder the stages.`;
        return problemAt({ path, line: firstLine + lineOf(written) }, "error", "pipeline-input", message);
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
