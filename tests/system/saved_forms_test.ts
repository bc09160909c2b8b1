import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { encodeUtf16, folderWith, indexOf, json } from "../support/library.ts";

const FRONTMATTER = "---\nname: pack-bag\ndescription: Packs. Never invokes lock-door.\n---\n";
const SKILL =
  `${FRONTMATTER}\n1. Visit the café, then run \`fold-shirts\`.\n2. Say "run \`lock-door\`". Don't run \`lost-one\` here.\n`;
const INDEX = indexOf(["pack-bag", "fold-shirts", "lock-door"]);
const cp1252 = (text) =>
  Uint8Array.from(text, (character) => ({ "—": 0x97, "’": 0x92 })[character] ?? character.charCodeAt(0));

async function checked(subject, index, folder = "repo") {
  const files = {
    "pack-bag/SKILL.md": subject,
    "INDEX.md": index,
    "fold-shirts/SKILL.md": "x",
    "lock-door/SKILL.md": "x",
  };
  const parent = folderWith(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/skills/${path}`, text])),
  );
  return await json(parent, `${folder}/skills/pack-bag`);
}
const clean = await checked(SKILL, INDEX);

Deno.test("the clean file has the expected edges and place", () => {
  deepEqual([clean.invokes, clean.forbids], [["fold-shirts"], ["lock-door", "lost-one"]]);
  deepEqual(clean.findings.map(({ line, column, quote }) => [line, column, quote]), [[
    7,
    38,
    "Don't run `lost-one` here.",
  ]]);
});

for (
  const [form, save] of Object.entries({
    "a byte-order mark": (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    CR: (text) => text.replaceAll("\n", "\r"),
    "UTF-16 LE": (text) => encodeUtf16(`\ufeff${text}`),
    "UTF-16 BE": (text) => encodeUtf16(`\ufeff${text}`, false),
    "Windows-1252": cp1252,
    "no final newline": (text) => text.trimEnd(),
  })
) {
  Deno.test(`${form} gives the very same verdict`, async () =>
    deepEqual(await checked(save(SKILL), save(INDEX)), clean));
}

for (
  const [form, save] of Object.entries({
    "non-breaking spaces": (text) => text.replace(/(?<!:) /g, "\u00a0"),
    "non-breaking hyphens": (text) => text.replace(/(?<=\w)-/g, "\u2011"),
    "curly quotes": (text) => text.replace(/"(.*?)"/g, "“$1”").replaceAll("'", "’"),
    tabs: (text) => text.replace(/^(\d\.|-) /gm, "$1\t").replace("then run", "then\trun"),
    "hard wrapping": (text) => text.replace(/run `(?=fold|lost)/g, "run\n   `").replaceAll(") — ", ")\n  — "),
    "a comment above the frontmatter": (text) => `<!-- generated -->\n${text}`,
    "a title above the frontmatter": (text) => `# Packing\n\n${text}`,
    "a blank line above the frontmatter": (text) => `\n${text}`,
    "an unquoted colon": (text) => text.replace("Packs.", "Packs: all of it."),
    "an emoji": (text) => text.replace("Say", "😀 Say"),
    "no frontmatter": (text) => text.replace(FRONTMATTER, "Never invoke lock-door.\n"),
  })
) {
  Deno.test(`a file with ${form} has the same edges, and its own place and quote`, async () => {
    const text = save(SKILL);
    const { invokes, forbids, findings: [{ line, column, quote }, ...others] } = await checked(text, save(INDEX));
    deepEqual([invokes, forbids, others], [clean.invokes, clean.forbids, []]);
    ok(text.includes(quote) && /^Don.t.run\s+`lost.one`.here\.$/.test(quote), quote);
    equal([...text.split("\n")[line - 1]].slice(column - 1, column + 3).join(""), "lost");
  });
}

Deno.test("Windows-1252 punctuation keeps the edges and places, and is quoted as U+FFFD", async () => {
  const marks = { "'": 0x92, "“": 0x93, "”": 0x94, "\u00a0": 0xa0 };
  const text = SKILL.replace(/"(.*?)"/, "“$1”").replace("then run ", "then\u00a0run\u00a0");
  const verdict = await checked(
    Uint8Array.from(text, (each) => marks[each] ?? each.charCodeAt(0)),
    cp1252("- pack-bag — a\n- fold-shirts — b\n- lock-door"),
  );
  deepEqual(verdict, { ...clean, findings: [{ ...clean.findings[0], quote: "Don\ufffdt run `lost-one` here." }] });
});

Deno.test("UTF-16 without a mark is blocked with its cause", async () => {
  match((await checked(encodeUtf16(SKILL), INDEX)).missing[0], /UTF-16 without a byte-order mark.*Save it as UTF-8/);
});

Deno.test("spaces and accents in the path change nothing", async () =>
  deepEqual(await checked(SKILL, INDEX, "mes compétences"), clean));
