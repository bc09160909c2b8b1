import { demand, runProgram, TaskError } from "../build/process.ts";
import { generatedName, generatedSkill } from "./generate.ts";

const [COMMITS, SOURCES, SKILLS, NAMED] = [10_000, 3000, 30, 100];
/** The named files go one by one, over this many of the last commits. */
const SPAN = 1900;

/** Makes a project whose `CLAUDE.md` names 100 source files. With `areGone`, half were since deleted and half moved. */
export async function generateHistory(root: string, areGone: boolean): Promise<string> {
  const sourceAt = (index: number): string => `pkg/area${index % 20}/part${index % 199}/file${index}.ts`;
  const file = (path: string, text: string): string => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const source = (index: number, step = 0): string =>
    file(sourceAt(index), `export const n = ${index};\n`.repeat(20) + `// ${step}\n`);
  const times = (count: number, make: (index: number) => string): string =>
    Array.from({ length: count }, (_, index) => make(index)).join("");
  const changesAt = (step: number): string => {
    const named = (step - (COMMITS - SPAN)) / (SPAN / NAMED);
    const path = areGone && named >= 0 && Number.isInteger(named) && sourceAt(named);
    const loss = !path ? "" : named % 2 ? `D ${path}\n` : `R ${path} ${path.replace("file", "moved")}\n`;
    return times(3, (each) => source(NAMED + (step * 7919 + each * 1009) % (SOURCES - NAMED), step)) + loss;
  };
  const first = times(SOURCES, source) +
    times(SKILLS, (index) => file(`.claude/skills/${generatedName(index)}/SKILL.md`, generatedSkill(index, SKILLS))) +
    file("CLAUDE.md", times(NAMED, (index) => `- Edit \`${sourceAt(index)}\` for that.\n`));
  const stream = times(
    COMMITS,
    (step) =>
      `commit refs/heads/main\ncommitter bench <bench@example.com> ${1.7e9 + 600 * step} +0000\ndata 6\nChange\n${
        step === 0 ? first : changesAt(step)
      }`,
  );
  demand(await runProgram("git", ["init", "-qb", "main", root]), "Making a repository");
  const importer = new Deno.Command("git", { args: ["fast-import", "--quiet"], cwd: root, stdin: "piped" }).spawn();
  await new Blob([stream]).stream().pipeTo(importer.stdin);
  if (!(await importer.status).success) throw new TaskError("git fast-import failed.");
  for (const args of [["repack", "-adq"], ["checkout", "-qf", "main"]]) {
    demand(await runProgram("git", args, { cwd: root }), "Checking the repository out");
  }
  return root;
}
