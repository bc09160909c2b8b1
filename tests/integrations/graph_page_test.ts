import { deepEqual, doesNotMatch, match, ok } from "../support/assert.ts";
import { folderWith, skill } from "../support/library.ts";
import { onPage, WIDTHS } from "./graph_page.ts";

const MARKUP = '<img src=x onerror="window.hacked=1"> now </script><script>window.hacked=1</script><!--';
const root = folderWith({
  "oven/.claude-plugin/plugin.json": JSON.stringify({ name: `oven${MARKUP}` }),
  "oven/skills/bake/SKILL.md": skill(
    "bake",
    "Run `mix-dough`.\n\nNever run `lost-one`.\n\nRun `tin-shelf`.",
    `For dough use \`proof-dough\` ${MARKUP}`,
  ),
  "oven/agents/taster.md": "---\nskills: [bake]\n---",
  "bench/agents/taster.md": "---\nskills: [bake]\n---",
  "bench/.claude-plugin/plugin.json": '{ "name": "bench" }',
  "bench/skills/mix-dough/SKILL.md": skill("mix-dough", "Never run `bake`."),
  "bench/skills/proof-dough/SKILL.md": skill("proof-dough", "Require `mix-dough`."),
  "shelf/.claude-plugin/plugin.json": '{ "name": "tin-shelf" }',
  "shelf/skills/stack-tins/SKILL.md": skill("stack-tins"),
});

Deno.test("the page explains a selection, and markup stays text", () =>
  onPage(root, { flags: ["--advisory"] }, async ({ page, clickLabel, details }) => {
    await clickLabel("mix-dough");
    match(await details(), /Callers \(2\)\s+bake invokes it\s+Run `mix-dough`.\s+oven\/skills\/bake\/SKILL.md:6/);
    await page.click("#details a:text-is('bake')");
    ok((await details()).includes("<img src=x"));
    await page.click("#details a.plugin:has-text('oven')");
    match(await details(), /hacked=1<\/script><!--\s+A plugin/);
    deepEqual([await page.evaluate("window.hacked"), await page.locator("img").count()], [undefined, 0]);
  }));

Deno.test("namesake agents are two callers, a ban is none, and only what the library lacks is missing", () =>
  onPage(root, {}, async ({ labels, clickLabel, details }) => {
    deepEqual([await labels(".missing"), await labels(".agent")], [["lost-one (missing)"], ["taster", "taster"]]);
    await clickLabel("bake");
    match(await details(), /Callers \(2\)\s+bench:taster uses it[^]*Forbidden by \(1\)\s+mix-dough forbids it/);
  }));

Deno.test("a selection has an address, which Back, Forward and a reload follow", () =>
  onPage(root, { widths: WIDTHS }, async ({ page, labels, clickLabel, details }) => {
    await clickLabel("mix-dough");
    await page.click("#details h3 + ul a:text-is('proof-dough')");
    deepEqual([await labels(".chosen"), new URL(page.url()).hash], [["proof-dough"], "#skill=proof-dough"]);
    await page.goBack();
    deepEqual(await labels(".chosen"), ["mix-dough"]);
    await page.goBack();
    deepEqual(await labels(".chosen"), []);
    await page.goForward();
    await page.reload();
    deepEqual(await labels(".chosen"), ["mix-dough"]);
    await page.evaluate("location.hash = 'skill=%no-such'");
    match(await details(), /^This graph has no skill %no-such\.[^]*Plugins \(3\)/);
  }));

Deno.test("a plugin's title folds it, and the legend filters", () =>
  onPage(root, { widths: WIDTHS }, async ({ page, width, labels, clickLabel }) => {
    await clickLabel("bench (3)");
    deepEqual(await labels(".skill"), ["bake", "stack-tins"]);
    await page.click("#fold");
    await clickLabel("bench (3)");
    deepEqual(await labels(".skill"), ["mix-dough", "proof-dough"]);
    if (width < 1280) await page.click("summary");
    deepEqual(await page.locator("#legend .sample").allInnerTexts(), ["skill", "agent", "plugin", "missing"]);
    await page.uncheck("label:has-text('forbids') input");
    deepEqual([await labels(".missing"), await labels(".forbids")], [[], []]);
  }));

Deno.test("the search finds skills and plugins", () =>
  onPage(root, {}, async ({ page, labels, details }) => {
    await page.fill("#search", "PROOF");
    deepEqual(await labels(".skill.faded"), ["bake", "mix-dough", "stack-tins"]);
    doesNotMatch(await details(), /mix-dough/);
    await page.fill("#search", "shelf");
    deepEqual(await labels(".skill.faded"), ["bake", "mix-dough", "proof-dough"]);
    await page.click("#details a:text-is('tin-shelf')");
    match(await details(), /Skills \(1\)\s+stack-tins\s+Callers \(1\)\s+bake invokes it/);
  }));

Deno.test("a page with a focus says that it is a part, and the focus may be a plugin", async () => {
  for (const flags of [["--focus", "tin-shelf"], ["--focus", "tin-shelf", "--by", "plugin"]]) {
    await onPage(root, { flags }, async ({ page, labels, details }) => {
      match(await page.innerText("header"), /around tin-shelf\s+A part of the library: 2 of 4 skills/);
      deepEqual(await labels(".chosen"), ["tin-shelf (1)"]);
      ok((await labels(".plugin")).includes("bench (1 of 3)"));
      await page.click("#details a:text-is('bake')");
      match(await details(), /^← All around tin-shelf[^]*Only the edges that bear on tin-shelf/);
    });
  }
});

Deno.test("the keyboard searches, selects, returns, folds and moves the picture", () =>
  onPage(root, {}, async ({ page, drawn, labels }) => {
    const { keyboard } = page;
    await keyboard.type("/mix\n");
    deepEqual([await labels(".chosen"), await page.innerText(":focus")], [["mix-dough"], "mix-dough"]);
    await keyboard.press("Tab");
    await keyboard.press("Enter");
    deepEqual(await labels(".chosen"), ["bench (3)"]);
    await keyboard.press("Escape");
    deepEqual(await labels(".chosen"), []);
    await keyboard.press("Escape");
    deepEqual(await labels(".faded"), []);
    await page.press("button[aria-label='Fold bench']", "Enter");
    deepEqual([await labels(".skill"), await page.innerText(":focus")], [["bake", "stack-tins"], "Unfold"]);
    const [before] = await drawn(".skill");
    await page.press("#picture", "ArrowRight");
    ok((await drawn(".skill"))[0].x < before.x);
    await keyboard.press("+");
    ok((await drawn(".skill"))[0].fontSize > before.fontSize);
  }));

Deno.test("the page and its picture follow the system's theme", () =>
  onPage(root, {}, async ({ page, drawn }) => {
    const colours = async () => {
      const [{ colour }] = await drawn(".skill");
      return [colour, await page.evaluate("getComputedStyle(document.body).backgroundColor")];
    };
    deepEqual(await colours(), ["rgb(17,24,39)", "rgb(255, 255, 255)"]);
    await page.emulateMedia({ colorScheme: "dark" });
    deepEqual(await colours(), ["rgb(229,231,235)", "rgb(15, 23, 42)"]);
  }));
