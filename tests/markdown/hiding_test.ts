import { deepEqual } from "../support/assert.ts";
import { inMemory, verdictOn } from "../support/library.ts";

const CALL = "Run the `lost-one` skill now.";
const SAMPLE = "Run the `shown-one` skill now.";
const failing = ({ findings = [] }) => findings.map(({ target }) => target);

for (
  const [what, body] of Object.entries({
    "a fence left open before a labelled one": `\`\`\`sh\nls\n\n${CALL}\n\n\`\`\`js\nf()\n\`\`\``,
    "a fence left open before a bare one": `\`\`\`sh\nls\n\n## Steps\n\n${CALL}\n\n\`\`\`\nls\n\`\`\``,
    "a tilde fence left open": `~~~\nls\n${CALL}`,
    "a fence closed by too few marks": `\`\`\`\`sh\nls\n\`\`\`\n\n${CALL}`,
    "a fence closed with a language": `\`\`\`sh\nls\n\`\`\`text\n\n${CALL}\n\n\`\`\`sh\nls\n\`\`\`text`,
    "a fence closed before a tag": `<a>\n\`\`\`sh\nls\n\`\`\`</a>\n\n${CALL}`,
    "fences nested twice": `\`\`\`markdown\n\`\`\`md\n\`\`\`sh\nls\n\`\`\`\n\`\`\`\n${SAMPLE}\n\`\`\`\n\n${CALL}`,
    "an indented bare fence in a template":
      `\`\`\`markdown\n- a\n  \`\`\`\n  ls\n  \`\`\`\n${SAMPLE}\n\`\`\`\n\n${CALL}`,
    "a list's fence with its text at the margin": `1. Write:\n   \`\`\`markdown\n${SAMPLE}\n   \`\`\`\n2. ${CALL}`,
    "a fence left open in a quote": `> \`\`\`\n> ls\n\n${CALL}\n\n\`\`\`sh\nls\n\`\`\``,
    "an indented fence in indented prose":
      `<a>\n\n      \`\`\`markdown\n      ${SAMPLE}\n      \`\`\`\n\n      ${CALL}\n</a>`,
    "a tab": `## Steps\n\n\t${CALL}`,
    "a comment left open before another": `<!-- note\n\n${CALL}\n\n<!-- end -->`,
    "a comment left open before an arrow": `<!-- note\n\n${CALL}\n\nA --> B`,
    "a closed comment of several paragraphs": `<!--\n${SAMPLE}\n\n\`\`\`\n-->\n\n${CALL}\n\n\`\`\`\nls\n\`\`\``,
    "HTML blocks": `<details><summary>More</summary>\n<p>${CALL}</p>\n</details>`,
  })
) {
  Deno.test(`a dead call is found, and a sample is not, with ${what}`, async () =>
    deepEqual(failing(await verdictOn(body)), ["lost-one"]));
}

for (
  const [what, rest] of Object.entries({
    "a list and a later rule": `\n\n# Steps\n\n- ${CALL}\n\n---\n`,
    "a label and a later rule": `\n\nNote: ${CALL}\n\n---\n`,
    "prose at once": `\n${CALL}\n`,
  })
) {
  Deno.test(`frontmatter that is never closed hides nothing before ${what}`, async () => {
    const { answers } = await inMemory(
      { "a/SKILL.md": `---\nname: own-name\ndescription: Packs.${rest}` },
      "own-name",
      "--discover",
    );
    deepEqual(failing(answers[0]), ["lost-one"]);
  });
}
