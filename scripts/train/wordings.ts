// Crosses plain sentences with names, marks and surroundings that do not change their meaning.
import { keyOf } from "../../src/reading/model/hash.ts";
import { rowsOf } from "../corpus/sentences.ts";

/** A generated skill, and the label code of each name in it. */
export interface Generated {
  markdown: string;
  ownName: string;
  codes: Record<string, string>;
  /** One-word skills of its library, which it uses only as words. */
  words: string[];
  /** The sentence's template. Cross-validation leaves out whole templates. */
  template: string;
}

export const WORDINGS = "fixtures/wordings";

/** How many skills to make of each template, by its label code. Bans and prerequisites are rare in real libraries. */
const COPIES: Record<string, number> = { I: 50, F: 60, R: 45 };
const USUAL_COPIES = 30;
/** The marks around the name, which `\0` stands for, where a template's variant sets them. */
const MARKS: Record<string, string> = { bare: "\0", unmarked: "\0", word: "`\0`", code: "`\0`" };

/** Makes the choices of a template, and puts a row of `rows` or what is `given` for each `{part}`. It is seeded. */
export function fillerOf(rows: [part: string, template: string][]): {
  pick<T>(choices: T[]): T;
  fill(template: string, given?: Record<string, () => string>): string;
} {
  const parts = Map.groupBy(rows, ([part]) => part);
  let draws = 0;
  const pick = <T>(choices: T[]): T => choices[keyOf(`draw ${draws++} of many`) % choices.length]!;
  const fill = (template: string, given: Record<string, () => string> = {}): string =>
    template.replace(/(?<!\\)\[([^\]]*)\]/g, (_, choices: string) => pick(choices.split("|")))
      .replace(/\{(\w+)\}/g, (_, key: string) => {
        const part = key.toLowerCase();
        const text = given[part]?.() ?? fill(pick(parts.get(part)!)[1], given);
        return key === part ? text : text.replace(/^(?![\w-]+-)[a-z]/, (letter) => letter.toUpperCase());
      });
  return { pick, fill };
}

/** The same skills on every run. */
export function generatedSkills(): Generated[] {
  const sentences = rowsOf(`${WORDINGS}/sentences.txt`).map(([label, template]) => {
    const [code, variant] = label.split(" ") as [string, string?];
    return { code, variant, template };
  });
  const ofOthers = sentences.filter(({ variant, template }) => !variant && !/\{y\}|\n/.test(template));
  const { pick, fill } = fillerOf(rowsOf(`${WORDINGS}/parts.txt`));
  return sentences.flatMap(({ code, variant, template }) =>
    Array.from({ length: COPIES[code] ?? USUAL_COPIES }, (): Generated => {
      const names = new Set<string>();
      if (variant === "word" || variant === "bare") names.add(fill("{word}"));
      while (names.size < 6) names.add(fill("{name}"));
      const [name, second, other, own, y, z] = [...names] as [string, string, string, string, string, string];
      const neighbour = pick(ofOthers);
      const sentence = (of: string, subject: string, mark = fill("{mark}", { name: () => "\0" })): string => {
        const marked = (each: string) => () => mark.replace("\0", each);
        return fill(of, { x: marked(subject), y: marked(y), z: marked(z), other: () => other }).replace(
          / (?=[.,])/g,
          "",
        );
      };
      const body = fill(template.includes("\n") ? "{s}" : "{page}", {
        s: () => sentence(template, name, MARKS[variant!]),
        t: () => sentence(neighbour.template, second),
      }).replace(/\\(?=[[\]])/g, "");
      return {
        markdown: pick(["", `# ${fill("{Job}")}\n\n`]) + body,
        ownName: variant === "self" ? name : own,
        codes: { [name]: code, [second]: neighbour.code, [other]: "I", [y]: code, [z]: code },
        words: [fill("{word}"), fill("{word}"), ...name.includes("-") ? [] : [name]],
        template,
      };
    })
  );
}
