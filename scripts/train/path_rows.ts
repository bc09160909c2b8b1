// The rows that the judgement of paths is fitted to.
import { unlessBlocked } from "../../src/blocked.ts";
import { keyOf } from "../../src/reading/model/hash.ts";
import { findPaths } from "../../src/references/find/paths.ts";
import { type Form, formOf } from "../../src/references/path_evidence.ts";
import { pathFeatures } from "../../src/references/path_features.ts";
import { pathWording } from "../../src/references/path_wording.ts";
import type { PathReference } from "../../src/references/reference.ts";
import { Resolver } from "../../src/references/resolve.ts";
import { targetOfPath } from "../../src/references/routes.ts";
import { DISK } from "../../src/system/disk.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { dirname, join } from "../../src/system/paths.ts";
import { memo } from "../../src/values.ts";
import type { Inventory } from "../../src/workspace/inventory.ts";
import { readLabels } from "../corpus/libraries.ts";
import { rowsOf } from "../corpus/sentences.ts";
import { inventoryOf, rowOf, type StackedRow, weighted } from "./stacked.ts";
import { fillerOf, WORDINGS } from "./wordings.ts";

const USUAL_COUNT = 6;
/** Deleted paths are many and easy, so they count for little. */
const DELETED_COUNT = 0.1;
const FRONTMATTER = "---\nname: pack-bag\ndescription: Packs a bag.\n---\n\n";
const COPIES = 30;
const DOCUMENTS_SAMPLED = 60;
const FILES_DELETED = 16;

/** A path. Its label is 1 if it is meant to ship. */
export interface PathRow extends StackedRow {
  /** `paths` and `further_paths` are folders of labels. A `deleted` path led to a file that was then hidden. */
  source: "paths" | "further_paths" | "deleted" | "generated";
  form?: Form;
}

interface PathLabels {
  /** With one code for each reading. docs/contributing.md has the codes. */
  paths: [file: string, line: number, text: string, ...codes: string[]][];
}

type Seen = { path: PathReference; view(): Pick<PathRow, "features" | "form" | "values"> };

/** All the rows of one repository. */
export async function pathRowsOf(group: string, inventory: Inventory): Promise<PathRow[]> {
  const sampled = inventory.documents.filter(({ owner, kind }) => owner && kind !== "sample")
    .sort((a, b) => keyOf(a.path) - keyOf(b.path)).slice(0, DOCUMENTS_SAMPLED).flatMap(({ path }) =>
      pathsIn(path, inventory)
    );
  const own = sampled.filter(({ path }) => isOfLibrary(path, inventory));
  return [
    ...labelledRows("paths", group, inventory),
    ...labelledRows("further_paths", group, inventory),
    ...await deletedRows(own.map(({ path }) => path), group, inventory.workspace.root),
  ];
}

function isOfLibrary(
  { written, target: { kind, route }, location: { quote } }: PathReference,
  inventory: Inventory,
): boolean {
  // A link's label is reported as its address.
  if (/^[`*]*\]\(/.test(quote.text.slice(quote.marked.end))) return false;
  if (kind !== "file" || !written.name.includes("/") || inventory.workspace.at(route!.path).kind !== "file") {
    return false;
  }
  return !!inventory.skillHolding(route!.path) || /PLUGIN_ROOT/.test(written.name) ||
    inventory.layout.plugins().holding(route!.path).some(({ folder }) => folder);
}

/** The paths on which the readings agree. */
function labelledRows(source: "paths" | "further_paths", group: string, inventory: Inventory): PathRow[] {
  const agreed = (readLabels<PathLabels>(source, group)?.paths ?? []).filter(([, , , ...codes]) =>
    !codes.includes("?") && new Set(codes.map((code) => code === "B")).size === 1
  );
  const seenIn = memo((file: string) => pathsIn(file, inventory));
  return [...Map.groupBy(agreed, ([, , , code]) => code)].flatMap(([code, labels]) =>
    weighted(
      labels.map(([file, line, text]) => {
        const seen = seenIn(file).findLast(({ path: { location, written: { name } } }) =>
          location.range.start.line === line && (name.endsWith(text) || text.endsWith(name))
        );
        return { group, source, label: Number(code === "B"), ...seen?.view() };
      }),
      USUAL_COUNT,
    )
  );
}

/** The paths that break when some of their files are taken away. Git drops an empty folder, and `rm` leaves it. */
async function deletedRows(own: PathReference[], group: string, root: string): Promise<PathRow[]> {
  const byFile = Map.groupBy(
    own.filter(({ written }) => !written.name.endsWith("SKILL.md")),
    ({ target }) => target.route!.path,
  );
  const files = [...byFile.keys()].sort((a, b) => keyOf(a) - keyOf(b)).slice(0, FILES_DELETED);
  const hidden = new Set(files.map((file) => join(root, file)));
  for (const file of [...hidden]) {
    if (keyOf(file.slice(root.length)) % 2 && DISK.readFolder(dirname(file))!.length === 1) hidden.add(dirname(file));
  }
  const inventory = await inventoryOf({
    ...DISK,
    stat: (path) => hidden.has(path) ? undefined : DISK.stat(path),
    readFolder: (path) => DISK.readFolder(path)?.filter(({ name }) => !hidden.has(join(path, name))),
  }, root);
  return weighted(
    files.flatMap((file) => byFile.get(file)!.slice(0, 3)).flatMap(({ location, start }) => {
      const seen = pathsIn(location.path, inventory).find(({ path }) => path.start === start);
      return seen ? [{ group, source: "deleted" as const, label: 1, ...seen.view() }] : [];
    }),
    DELETED_COUNT,
  );
}

/** Rows for the templates of `paths.txt`, which teach the plain cases that real labels have few of. */
export async function generatedPathRows(): Promise<PathRow[]> {
  const table = rowsOf(`${WORDINGS}/paths.txt`);
  const { fill } = fillerOf(table);
  const rows: PathRow[] = [];
  for (const [label, template] of table.filter(([label]) => label.includes(" "))) {
    const [code, part] = label.split(" ");
    for (let copy = 0; copy < COPIES; copy++) {
      const system = new MemorySystem("/library", {
        "skills/pack-bag/SKILL.md": (copy % 4 === 0 ? "" : FRONTMATTER) + fill("{lead}") +
          fill(template, { p: () => fill(`{${part}}`) }).replaceAll("\\[", "["),
        ...copy % 3 === 0 ? {} : { "skills/pack-bag/references/other.md": "Text." },
        ...copy % 5 < 2 ? {} : { "skills/pack-bag/scripts/other.sh": "" },
        ...copy % 2 === 0 && part !== "variable" ? {} : { ".claude-plugin/plugin.json": '{ "name": "trip" }' },
        ...Object.fromEntries(
          ["SKILL.md", "sizes.md", "scripts/fold.py", "references/cuffs.md"].map((
            file,
          ) => [`skills/fold-shirts/${file}`, "Text."]),
        ),
      });
      const { view } = pathsIn("skills/pack-bag/SKILL.md", await inventoryOf(system, system.root)).at(-1)!;
      rows.push({ group: WORDINGS, source: "generated", label: Number(code === "B"), weight: 2, ...view() });
    }
  }
  return rows;
}

/** The paths of a file, as the product sees them. */
function pathsIn(file: string, inventory: Inventory): Seen[] {
  const { workspace } = inventory;
  const document = inventory.documentAt(file);
  const markdown = document && unlessBlocked(() => workspace.markdown(document));
  if (!markdown) return [];
  const page = { document, markdown, workspace, inventory };
  const resolver = new Resolver(page, {});
  const paths = findPaths(page).filter((each) => each.means === "path").map((each) =>
    resolver.other(each, targetOfPath(each, page))
  );
  const [measuresOf, wordingOf] = [pathFeatures(paths, page), pathWording(page)];
  return paths.map((path, index) => ({
    path,
    view() {
      const [form, wording] = [formOf(path, page), wordingOf(path)];
      const isJudged = form && form !== "certain";
      const row = isJudged ? rowOf({ wording, measures: measuresOf(index, form === "stated") }) : { features: wording };
      return { ...row, form };
    },
  }));
}
