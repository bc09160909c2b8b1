import { resolve } from "../../src/system/paths.ts";
import { deepEqual, doesNotMatch, equal, match, notEqual, ok } from "../support/assert.ts";
import { folderWith, skillFiles } from "../support/library.ts";
import { onPage, WIDTHS } from "./graph_page.ts";

const BAKERY = resolve("fixtures/bakery");
const chores = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`chore-${1000 + at}`, ""]));
const large = folderWith(skillFiles({ ...chores(320), "wash-up": "For pans, see also the `scrub-pans` skill." }));
const cameraOf = (page) =>
  page.evaluate(() => {
    const { cy } = document.getElementById("picture")._cyreg;
    return [cy.zoom(), cy.pan()];
  });

Deno.test("after a search has moved the picture, a tap opens the node that stands there", () =>
  onPage(BAKERY, { widths: [390] }, async ({ page, drawn, labels }) => {
    const proof = async () => (await drawn("node")).find(({ label }) => label === "proof-dough");
    const before = await proof();
    await page.mouse.move(before.x, before.y);
    await page.fill("#search", "proof");
    const { x, y } = await proof();
    notEqual(y, before.y);
    await page.mouse.click(x, y);
    deepEqual(await labels(".chosen"), ["proof-dough"]);
  }));

Deno.test("after Back from another page, the boxes and the search text hold for the picture", () =>
  onPage(BAKERY, {}, async ({ page, drawn, labels, details }) => {
    await page.uncheck("label:has-text('invokes') input");
    await page.fill("#search", "proof");
    const state = async () => [
      await page.isChecked("label:has-text('invokes') input"),
      await page.inputValue("#search"),
      (await drawn("edge.invokes")).length,
      await labels(".skill.faded"),
      await details(),
    ];
    const left = await state();
    deepEqual(left.slice(0, 3), [false, "proof", 0]);
    await page.goto("data:text/html,elsewhere");
    await page.goBack();
    deepEqual(await state(), left);
  }));

Deno.test("a skill that calls itself has an arrow", () =>
  onPage(folderWith(skillFiles({ "wash-up": "Run the `wash-up` skill." })), {}, async ({ drawn }) => {
    const [[node], [loop]] = [await drawn("node"), await drawn("edge")];
    ok(loop.box.top < node.box.top - 10 && loop.box.right - loop.box.left > 20, JSON.stringify([node.box, loop.box]));
  }));

Deno.test("coming back from a selection keeps the place in the list, and the keyboard's focus", () =>
  onPage(large, { widths: [390, 1280] }, async ({ page, details }) => {
    const link = page.locator("#details a:text-is('chore-1200')");
    await link.scrollIntoViewIfNeeded();
    const place = await link.boundingBox();
    await link.click();
    match(await details(), /^← The whole library/);
    await page.click("#details a:has-text('The whole library')");
    await details();
    deepEqual([await link.boundingBox(), await page.innerText(":focus")], [place, "chore-1200"]);
  }));

Deno.test("ticking a filter keeps the zoom", () =>
  onPage(BAKERY, {}, async ({ page }) => {
    await page.click("button[aria-label='Zoom in']");
    const camera = await cameraOf(page);
    await page.uncheck("label:has-text('invokes') input");
    deepEqual(await cameraOf(page), camera);
  }));

Deno.test("a missing name that is only mentioned is counted, is in the first view, and has no list of callers", () =>
  onPage(large, { widths: WIDTHS }, async ({ page, drawn, details, labels }) => {
    match(await page.innerText("header"), /321 skills · 1 missing/);
    const [[{ x, y }], frame] = [await drawn(".missing"), await page.locator("#picture").boundingBox()];
    ok(x > frame.x && x < frame.x + frame.width && y > frame.y && y < frame.y + frame.height);
    await page.click("#details a.missing");
    match(await details(), /Mentioned by \(1\)/);
    doesNotMatch(await details(), /Callers|Callees/);
    deepEqual(await labels(".skill"), ["wash-up"]);
  }));

Deno.test("one control restores the first view", () =>
  onPage(BAKERY, {}, async ({ page, labels, details, drawn }) => {
    const state = async () => [
      await details(),
      await labels("node"),
      (await drawn("edge")).length,
      await cameraOf(page),
      await page.inputValue("#search"),
      await page.locator("#types input:checked").count(),
      new URL(page.url()).hash,
    ];
    const first = await state();
    await page.uncheck("label:has-text('invokes') input");
    await page.keyboard.type("/proof\n");
    await page.click("button[aria-label='Zoom in']");
    await page.click("#reset");
    deepEqual(await state(), first);
  }));

Deno.test("the arrow keys go through what a search finds, and a long list goes on", () =>
  onPage(large, {}, async ({ page, labels }) => {
    await page.click("button:text-is('Show 21 more')");
    deepEqual([await page.innerText(":focus"), await page.locator("#details a.skill").count()], ["chore-1300", 321]);
    await page.keyboard.type("/chore-101");
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    deepEqual(await labels(".chosen"), ["chore-1011"]);
  }));

Deno.test("long names that differ at their start get different labels", () => {
  const names = ["frontend", "backend"].map((side) => [`${side}-release-readiness-and-rollback-checklist`, ""]);
  return onPage(folderWith(skillFiles(Object.fromEntries(names))), {}, async ({ labels }) => {
    deepEqual((await labels("node")).map((label) => label.split("-")[0]), ["backend", "frontend"]);
  });
});

Deno.test("the panel tells of each edge in words", () =>
  onPage(BAKERY, { flags: ["--advisory"] }, async ({ page, details }) => {
    await page.click("#details a:text-is('proof-dough')");
    match(await details(), /mix-dough comes before it/);
    equal((await details()).match(/workflow_next|compose_with|similar_to|belong_to/), null);
  }));
