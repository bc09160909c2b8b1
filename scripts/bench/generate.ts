import { join } from "../../src/system/paths.ts";

const FILLER = [
  "Read the request to its end before you change anything, and note each constraint that it sets.",
  "Keep a record of what you tried, so that a later reader can follow the reasons for each choice.",
  "Where two readings of the task are possible, ask one short question and wait for the answer.",
  "Prefer the smallest change that meets the need, and leave the code around it as you found it.",
];
const SKILL_BYTES = 7000;

export function generatedName(index: number): string {
  return `task-${index}-chore`;
}

/** A skill of 7 KB that invokes three others, requires one and forbids one, so that a library has dense cycles. */
export function generatedSkill(index: number, count: number): string {
  const other = (step: number): string => `\`${generatedName((index + step) % count)}\``;
  let text =
    `---\nname: ${
      generatedName(index)
    }\ndescription: Does chore number ${index}. Use when that chore is due.\n---\n\n` +
    `# Chore ${index}\n\nPrerequisite: ${other(11)}\n\n## Workflow\n\n1. Invoke ${other(1)} with the request.\n` +
    `2. If it fails, run ${other(7)}.\n3. Pass the result to ${other(count - 3)}.\n\n## Boundaries\n\n- Never run ${
      other(13)
    }.\n`;
  for (let part = 1; text.length < SKILL_BYTES; part++) {
    text += `\n## Notes, part ${part}\n\n${FILLER.join("\n")}\n\n- ${FILLER.join("\n- ")}\n`;
  }
  return text;
}

/** Writes an indexed library of `count` skills, each with so many calls of skills that are not there. */
export function generateLibrary(root: string, count: number, deadNames = 0): string {
  const entries: string[] = [];
  for (let index = 0; index < count; index++) {
    const name = generatedName(index);
    Deno.mkdirSync(join(root, "skills", name), { recursive: true });
    // They share their words with every catalog name, which is the worst for the search for near names.
    const dead = Array.from(
      { length: deadNames },
      (_, each) => `\nRun \`${generatedName((each + 1) * count + index)}\`.\n`,
    );
    Deno.writeTextFileSync(join(root, "skills", name, "SKILL.md"), generatedSkill(index, count) + dead.join(""));
    entries.push(`- [${name}](${name}/SKILL.md) — Does chore number ${index}, and reports what it found on the way.\n`);
  }
  Deno.writeTextFileSync(join(root, "skills/INDEX.md"), `# Skills\n\n${entries.join("")}`);
  // With a contract, `chain` reads every skill's prose.
  Deno.mkdirSync(join(root, "agents"), { recursive: true });
  Deno.writeTextFileSync(join(root, "agents/_chain-permitted.yaml"), `${generatedName(0)}:\n`);
  return root;
}
