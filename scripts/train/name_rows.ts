// The rows that the judgement of missing names is fitted to.
import { unlessBlocked } from "../../src/blocked.ts";
import { spell } from "../../src/names.ts";
import { nameDescriptions, otherMeaningsOf } from "../../src/references/name_features.ts";
import { isUnexplained } from "../../src/references/name_evidence.ts";
import { ProseCache } from "../../src/references/prose_cache.ts";
import type { NameReference } from "../../src/references/reference.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { memo } from "../../src/values.ts";
import type { Document } from "../../src/workspace/document.ts";
import type { Inventory } from "../../src/workspace/inventory.ts";
import { readLabels } from "../corpus/libraries.ts";
import { rowsOf, SKILLS } from "../corpus/sentences.ts";
import { inventoryOf, rowOf, type StackedRow, weighted } from "./stacked.ts";
import { fillerOf, generatedSkills, WORDINGS } from "./wordings.ts";

const USUAL_COUNT = 10;
/** One of so many generated skills is used. */
const STRIDE = 12;
const COPIES = 45;

/** A name that no skill has. Its label is 1 if a skill is meant, here or elsewhere. */
export interface NameRow extends StackedRow {
  source: "names" | "further_names" | "generated";
  /** What the product's decision needs. */
  seen: { reference: NameReference; kind: Document["kind"]; otherMeaning?: string };
}

interface NameLabels {
  names: [file: string, line: number, name: string, code: string][];
}

export function nameRowsOf(group: string, inventory: Inventory): NameRow[] {
  const namesOf = memo((file: string) => namesIn(file, inventory));
  return (["names", "further_names"] as const).flatMap((source) => {
    const labels = readLabels<NameLabels>(source, group)?.names.filter(([, , , code]) => code !== "?") ?? [];
    const rows = labels.flatMap(([file, line, name, code]) => {
      const found = namesOf(file).find(({ seen: { reference: { written, location } } }) =>
        location.range.start.line === line && spell(written) === name
      );
      return found ? [{ ...found, group, source, label: Number(code !== "F") }] : [];
    });
    return [...Map.groupBy(rows, ({ label }) => label).values()].flatMap((each) => weighted(each, USUAL_COUNT));
  });
}

/** Plain sentences in small libraries, which real labels have few of. */
export async function generatedNameRows(): Promise<NameRow[]> {
  const rows = await rowsOfTemplates();
  for (
    const [index, { markdown, ownName, codes }] of generatedSkills().filter((_, at) => at % STRIDE === 0).entries()
  ) {
    const skill = `skills/${ownName}/SKILL.md`;
    const file = [
      skill,
      skill,
      `commands/${ownName}-now.md`,
      `skills/${ownName}/references/how.md`,
      "README.md",
    ][index % 5]!;
    const others = [ownName, ...SKILLS.slice(index % 3 === 0 ? 0 : -1)].map((
      name,
    ) => [`skills/${name}/SKILL.md`, "Text."]);
    const system = new MemorySystem("/library", { ...Object.fromEntries(others), [file]: markdown });
    for (const found of namesIn(file, await inventoryOf(system, system.root))) {
      const { name } = found.seen.reference.written;
      const label = Number(Object.hasOwn(codes, name) && codes[name] !== "x" && codes[name] !== "e");
      rows.push({ ...found, group: WORDINGS, source: "generated", label, weight: 0.3 });
    }
  }
  return rows;
}

/** The templates of `names.txt`, each with one more file as evidence. */
async function rowsOfTemplates(): Promise<NameRow[]> {
  const table = rowsOf(`${WORDINGS}/names.txt`);
  const { fill, pick } = fillerOf(table);
  const rows: NameRow[] = [];
  for (const [label, template] of table.filter(([label]) => label.includes(" "))) {
    const [code, part] = label.split(" ");
    for (let copy = 0; copy < COPIES; copy++) {
      const name = fill("{name}");
      const [path, ...words] = fill(`{${part}}`, { x: () => name }).split(" ");
      const file = pick([
        "skills/pack-bag/SKILL.md",
        "skills/pack-bag/SKILL.md",
        "README.md",
        "README.md",
        "commands/go.md",
        "skills/pack-bag/references/how.md",
        "agents/porter.md",
        "CLAUDE.md",
        "docs/skills.md",
      ]);
      const skills = ["pack-bag", "lens-cost", "lens-risk", "lens-near"].slice(
        0,
        template.includes("lens") ? 4 : pick([1, 4]),
      );
      const system = new MemorySystem("/library", {
        ...Object.fromEntries(skills.map((each) => [`skills/${each}/SKILL.md`, "Text."])),
        ...copy % 2 === 0 ? { ".claude-plugin/plugin.json": '{ "name": "trip-kit" }' } : {},
        [path!]: words.join(" "),
        [file]: fill(template, { x: () => name }),
      });
      for (const found of namesIn(file, await inventoryOf(system, system.root))) {
        rows.push({ ...found, group: WORDINGS, source: "generated", label: Number(code === "R"), weight: 1.5 });
      }
    }
  }
  return rows;
}

function namesIn(file: string, inventory: Inventory): Pick<NameRow, "features" | "values" | "seen">[] {
  const [{ workspace }, document] = [inventory, inventory.documentAt(file)];
  const isRead = document && document.kind !== "sample" && document.kind !== "manifest";
  const references = isRead ? unlessBlocked(() => new ProseCache(workspace, {}).referencesIn(document)) : undefined;
  if (!document || !references) return [];
  const page = { document, inventory, workspace, markdown: workspace.markdown(document) };
  const describe = nameDescriptions(references, page);
  return references.flatMap((reference, index) => {
    if (!isUnexplained(reference)) return [];
    const seen = { reference, kind: document.kind, otherMeaning: otherMeaningsOf(reference, page)[0] };
    return [{ ...rowOf(describe(index)), seen }];
  });
}
