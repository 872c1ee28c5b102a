/** The designer: from categories and a program to a played puzzle, by mouse, keys and touch; and its files. */

import { readFileSync } from "node:fs";

import type { Locator, Page } from "@playwright/test";

import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./fixtures.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const block = (page: Page, title: string) => page.getByRole("button", { name: `Add ${title}` }).first();
const step = (page: Page, at: number) => page.locator(".designer-step").nth(at);
const status = (page: Page) => page.locator(".designer-bar [role=status]");
const make = (page: Page) => page.locator(".designer-bar").getByRole("button", { name: "Make" }).click();
const ready = (page: Page) => page.getByRole("heading", { name: "Your puzzle is ready!" });

async function expectProgram(page: Page, ...titles: string[]) {
  await expect(page.locator(".designer-step h4")).toHaveText(titles.map((it, at) => `${at + 1}. ${it}`));
}

/** A point near the left of an element, at this share of its height. */
async function pointOn(element: Locator, down = 0.5) {
  const { x, y, height } = (await element.boundingBox()) ?? { x: NaN, y: NaN, height: NaN };
  return { x: x + 20, y: y + height * down };
}

async function openFile(page: Page, content: string | Buffer) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open").click();
  await page.getByRole("menuitem", { name: "A file" }).click();
  await (await chooser).setFiles({ name: "mine.pl", mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function downloaded(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await button(page, "Download this design").click();
  return readFileSync(await (await download).path(), "utf8");
}

test.use({ viewport: { width: 1280, height: 1000 } });
test.beforeEach(async ({ page }) => {
  // It is where a run gets its seed.
  await page.addInitScript(() => (Math.random = () => 0.25));
  await page.goto("#/designer");
});

test("a design is edited with a mouse and keys, made, and played to its end", async ({ page }) => {
  const categories = [
    ["Ada", "Ben", "Cleo"],
    ["cake", "ice cream", "<b>O'Pie"],
    ["7", "8", "9"],
    ["2", "3", "4"],
  ];
  await expect(block(page, "Compare")).toContainText(/(Ada|Ben|Cleo).*(Ada|Ben|Cleo)/);
  await box(page, "Name of category 2").fill("snack");
  for (const value of categories[1]) {
    await page.keyboard.press("Enter");
    await page.keyboard.insertText(value);
  }
  await page.getByText("Use my own words").nth(1).click();
  await box(page, "Words before each snack").fill("munches");

  await page.locator(".designer-bench").evaluate((bench) => bench.scrollIntoView());
  const drag = async (from: Locator, to: Locator, down: number) => {
    const [start, end] = [await pointOn(from), await pointOn(to, down)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 3 });
  };
  await drag(block(page, "Gap"), step(page, 1), 0.2);
  await expect(step(page, 1)).toHaveAttribute("data-drop", "above");
  await page.mouse.up();
  await expectProgram(page, "Compare", "Gap", "This or that", "Yes or no");
  await drag(step(page, 0).locator("h4"), step(page, 2), 0.8);
  await page.mouse.up();
  await expectProgram(page, "Gap", "This or that", "Compare", "Yes or no");
  await drag(block(page, "Jump"), step(page, 0), 0.2);
  await page.keyboard.press("Escape");
  await page.mouse.up();

  await block(page, "Jump").press("Enter");
  await expectProgram(page, "Gap", "This or that", "Compare", "Jump", "Yes or no");
  await button(page, "Move Jump up").focus();
  for (let moves = 0; moves < 4; moves++) await page.keyboard.press("Enter");
  await button(page, "Remove Gap").click();
  await button(page, "Remove Compare").click();
  await page.keyboard.press("Control+z");
  await expectProgram(page, "Jump", "This or that", "Compare", "Yes or no");
  await step(page, 0).getByLabel("Make").selectOption("1 clue");
  await step(page, 0).getByLabel("About").selectOption("age");
  await step(page, 0).getByLabel("Steps").selectOption({ label: "2" });
  await expect(step(page, 0).locator("q")).toContainText("2 years");

  await make(page);
  await expect(ready(page)).toBeFocused();
  await expect(status(page)).toContainText(/Made in \d+ attempt/);
  const clues = page.getByRole("list", { name: "Clues" }).getByRole("listitem");
  await expect(clues.nth(0).locator("code")).toHaveText(/^age: .* \+ 2$/);
  await expect(clues.nth(0).locator("p")).toContainText("2 years");
  await expect(clues.nth(1).locator("code")).toContainText("∩ either(");
  await expect(page.locator(".designer-result ol")).toContainText("munches");
  await page.getByText("Peek at the answer").click();
  await expectAccessible(page);
  const answer = await page.locator(".designer-result td").allTextContents();
  expect(answer.toSorted()).toEqual(categories.flat().sort());

  await button(page, "Play it").click();
  for (const [at, value] of answer.entries()) {
    const [item, name] = [categories.flat().indexOf(value), Math.floor(at / 4)];
    const cell = page.locator(`[data-cell="${name * 12 + item}"]`);
    if (at % 4 > 0) await cell.click({ button: "right" });
  }
  await expect(page.locator(".play-dock [role=status]")).toContainText("Solved");

  await page.getByRole("link", { name: "Your work" }).click();
  await page.reload();
  await page.locator("a.is-design", { hasText: "The pet show" }).click();
  await expectProgram(page, "Jump", "This or that", "Compare", "Yes or no");
  await expect(page.locator(".designer-result td")).toHaveText(answer);
});

test("whatever keeps a puzzle from being made says what to change", async ({ page }) => {
  const problems = page.locator(".designer-problem");
  await box(page, "pet 3").fill("cat ");
  await make(page);
  await expect(problems).toHaveText("“cat” is here twice. Change one of them.");
  await expect(box(page, "pet 1")).toBeFocused();
  await button(page, "Undo").click();

  await block(page, "Add up").click();
  await button(page, "Move Add up down").click();
  await expect(step(page, 3)).toContainText("Number 3 finishes the puzzle first");
  await button(page, "Remove score").click();
  await make(page);
  await expect(problems).toContainText("needs two categories of numbers");
  await expect(problems).toBeFocused();
  await button(page, "Remove Add up").click();
  await button(page, "Remove Yes or no").click();
  await button(page, "Remove Compare").click();
  await step(page, 0).getByLabel("Make").selectOption("1 clue");
  await make(page);
  await expect(page.getByRole("heading", { name: "Your program ran out of clues." })).toBeFocused();
  await expect(status(page)).toContainText("No luck in 50 attempts");
  await button(page, "Add “Yes or no” and try again").click();
  await expect(ready(page)).toBeVisible();

  await button(page, "Remove This or that").click();
  await button(page, "One thing fewer").click();
  await page.getByRole("radio", { name: "Expert" }).check();
  await make(page);
  await button(page, "Make a Standard one").click();
  await expect(ready(page)).toBeVisible();
});

test("a file is opened whole, and a long run of it is counted and stopped", async ({ page }) => {
  const facts = [
    `title("Odd ones").`,
    `category('first name', ['Zoë', "text", '7', 'a b', mod, -1.5]).`,
    "category(size, [xs, s, m, l, xl, xxl]).",
    "category(n, [1, 2, 3, 4, 5, 6]).",
    "ordered(size).",
    `wording(size, [verb("wears ~w")]).`,
    `label(xs, "tiny").`,
    "design([triplet([isolated(true), jumps(1, 2), max(0), series(size)]), place([max(5), sign(true)])]).",
    `clue(same("text", 1)).`,
  ];
  await openFile(page, "category(a, [x, y]).\ncategory(b, [z]).");
  await expect(page.getByRole("alert")).toContainText("mine.pl was not opened: at line 2, category b has 1");
  await openFile(page, Buffer.from(`\ufeff${facts.join(" \r\n")}`, "utf16le"));
  await expectProgram(page, "Double jump", "Yes or no");
  expect((await downloaded(page)).split("\n").filter(Boolean)).toEqual(facts);

  await page.getByRole("radio", { name: "Expert" }).check();
  await make(page);
  await expect(status(page)).toContainText(/Attempt \d+ [\d,]+ clues tried/);
  const counted = await status(page).textContent();
  await expect(status(page)).not.toHaveText(counted ?? "");
  await button(page, "Stop").click();
  await expect(status(page)).toContainText("Stopped after");
  await page.getByRole("radio", { name: "Standard" }).check();
  await step(page, 1).getByLabel("Make").selectOption("as many as it takes");
  await make(page);
  await expect(ready(page)).toBeVisible();

  await box(page, "size 1").fill("xxs");
  await expect(page.locator(".designer-problem")).toContainText(/Line 1 .* unknown item xs/);
});

test("a design saved at version 1 opens, and a newer one is left alone", async ({ page }) => {
  const categories = [
    { name: "who", values: ["Al", "Bo"] },
    { name: "size", values: ["small", "big"], ordered: true, says: ["wears", "socks"] },
  ];
  const design = { title: "Socks", categories, program: [{ name: "before", series: 1, max: 3 }] };
  const saved = (version: number) => JSON.stringify({ version, ...design });
  await page.evaluate(
    (texts) => {
      for (const [at, text] of texts.entries())
        localStorage[`grevy ${location.pathname} designer/v${at + 1}/design`] = JSON.stringify({
          version: 1,
          text,
          saved: 0,
          history: [],
        });
    },
    [saved(1), saved(2)],
  );
  await page.goto("#/designer/v2");
  await page.reload();
  await expect(page.getByText("from a newer version")).toBeVisible();
  await page.goto("#/designer/v1");
  expect(await downloaded(page)).toContain(
    `ordered(size).\n\nwording(size, [verb("wears ~w socks")]).\n\ndesign([before([max(3), series(size)])]).`,
  );
  await button(page, "Delete this design").click();
  await page.locator(".site-notice").getByRole("button", { name: "Undo" }).click();
  await page.goto("#/designer/v1");
  await expect(box(page, "Title")).toHaveValue("Socks");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("instructions are dragged and tapped, and make an expert's puzzle", async ({ page, context }) => {
    const screen = await context.newCDPSession(page);
    const drag = async (from: Locator, to: Locator, down: number) => {
      const [start, end] = [await pointOn(from), await pointOn(to, down)];
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
      for (const point of [{ x: start.x, y: (start.y + end.y) / 2 }, end])
        await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      await expect(page.locator("[data-drop]")).toBeVisible();
      // A finger that is lifted while it moves starts a fling, and the browser takes the next tap for its end.
      await page.waitForTimeout(150);
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await expect(block(page, "Yes or no")).toContainText(/Ada|Ben|Cleo/);
    await page.locator(".designer-bench").evaluate((bench) => bench.scrollIntoView());
    await drag(block(page, "Yes or no"), step(page, 0), 0.2);
    await expectProgram(page, "Yes or no", "Compare", "This or that", "Yes or no");
    await drag(step(page, 1).locator(".designer-grip"), step(page, 0), 0.2);
    await expectProgram(page, "Compare", "Yes or no", "This or that", "Yes or no");
    await button(page, "Remove Yes or no").first().tap();
    await block(page, "Two pairs").tap();
    await expectProgram(page, "Compare", "This or that", "Two pairs", "Yes or no");

    await page.getByRole("radio", { name: "Expert" }).tap();
    await make(page);
    await expect(ready(page)).toBeInViewport();
    await expectNoSidewaysScroll(page);
    await button(page, "Play it").tap();
    await expect(page.locator("main")).toContainText(/expert/i);
    await expect(page.getByRole("grid")).toBeVisible();
  });
});
