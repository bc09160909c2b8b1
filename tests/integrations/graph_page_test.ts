import { chromium } from "playwright-core";
import { uriOf } from "../../scripts/bench/lsp_client.ts";
import { deepEqual, doesNotMatch, equal, match, ok } from "../support/assert.ts";
import { folderWith, skill } from "../support/library.ts";
import { BINARY, runWith } from "./support.ts";

const MARKUP = '<img src=x onerror="window.hacked=1"> now </script><script>window.hacked=1</script><!--';
const root = folderWith({
  "oven/.claude-plugin/plugin.json": JSON.stringify({ name: `oven${MARKUP}` }),
  "oven/skills/bake/SKILL.md": skill(
    "bake",
    "Run `mix-dough`.\n\nNever run `lost-one`.",
    `For dough use \`proof-dough\` ${MARKUP}`,
  ),
  "bench/.claude-plugin/plugin.json": '{ "name": "bench" }',
  "bench/skills/mix-dough/SKILL.md": skill("mix-dough"),
  "bench/skills/proof-dough/SKILL.md": skill("proof-dough", "Require `mix-dough`."),
});

Deno.test("in a browser, the graph's page searches, folds, filters and explains, and markup stays text", async () => {
  const { out } = await runWith([BINARY, "graph", "--format", "html", "--advisory"], root);
  const executablePath = (await runWith(["sh", "-c", "command -v chromium || command -v google-chrome"], root)).out
    .trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => /^(?:data|file):/.test(request.url()) || troubles.push(request.url()));
    await page.goto(uriOf(`${folderWith({ "graph.html": out })}/graph.html`));
    // The picture is a canvas, so its library is asked what stands where.
    const drawn = (selector) =>
      page.evaluate((selector) => {
        const container = document.getElementById("picture");
        const { left, top } = container.getBoundingClientRect();
        return container._cyreg.cy.$(selector).map((each) => {
          const { x, y } = each.isNode() ? each.renderedPosition() : {};
          return { label: each.data("label")?.replaceAll("\u200b", ""), x: left + x, y: top + y };
        });
      }, selector);
    const labels = async (selector) => (await drawn(selector)).map(({ label }) => label).sort();
    const click = async (label) => {
      const { x, y } = (await drawn("node")).find((node) => node.label === label);
      await page.mouse.click(x, y);
    };
    const details = () => page.innerText("#details");

    deepEqual(await labels(".missing"), ["lost-one (missing)"]);
    await click("mix-dough");
    match(await details(), /Callers \(2\)\s+bake invokes it\s+Run `mix-dough`.\s+oven\/skills\/bake\/SKILL.md:6/);
    await page.click("#details button:text-is('bake')");
    ok((await details()).includes("<img src=x"));
    deepEqual([await page.evaluate("window.hacked"), await page.locator("img").count()], [undefined, 0]);

    await page.fill("#search", "PROOF");
    deepEqual(await labels(".skill.faded"), ["bake", "mix-dough"]);
    doesNotMatch(await details(), /mix-dough/);
    await page.uncheck("label:has-text('forbids') input");
    deepEqual([await labels(".missing"), await labels(".forbids")], [[], []]);
    await page.click("#fold");
    equal((await drawn("node")).length, 2);
    await click("bench (2)");
    deepEqual(await labels(".skill"), ["mix-dough", "proof-dough"]);
    deepEqual(troubles, []);
  } finally {
    await browser.close();
  }
});
