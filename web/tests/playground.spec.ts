/** The playground: its files, examples, sharing and layout. */

import type { Locator, Page } from "@playwright/test";
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";

import { namesLike, objectionTo } from "../src/playground/names.ts";
import { suggestionsIn } from "../src/playground/suggestions.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./fixtures.ts";
import {
  answers,
  ask,
  button,
  choose,
  editor,
  expectAtRest,
  latestRun,
  openPlayground,
  queryLine,
  tab,
  writeProgram,
} from "./playground-page.ts";

const EXAMPLES = new URL("../src/playground/examples/", import.meta.url);
const notices = (page: Page) => page.getByRole("region", { name: "Notices" });

async function nameFile(page: Page, name: string) {
  await page.getByRole("textbox", { name: "File name" }).fill(name);
  await page.keyboard.press("Enter");
}

async function openFiles(page: Page, files: Record<string, Buffer>) {
  const chooser = page.waitForEvent("filechooser");
  await choose(page, "File", "Open");
  await (
    await chooser
  ).setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
}

test("every example loads cleanly, and each query that it suggests runs from a click", async ({ page }) => {
  await openPlayground(page);
  await expectAccessible(page);
  await button(page, "Examples").click();
  const count = await page.getByRole("menuitem").count();
  expect(count).toBe(readdirSync(EXAMPLES).length);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  for (let at = 0; at < count; at++) {
    await button(page, "Examples").click();
    await page.getByRole("menuitem").nth(at).click();
    const name = await page.getByRole("tab", { selected: true }).getAttribute("title");
    const suggestions = suggestionsIn(readFileSync(new URL(name ?? "", EXAMPLES), "utf8"));
    expect(suggestions.length).toBeGreaterThan(1);
    for (const { query } of suggestions) {
      await page.getByRole("button", { name: query }).click();
      await expect(latestRun(page)).toHaveAccessibleName(query);
      await expectAtRest(latestRun(page));
      await expect(latestRun(page).locator(".diagnostic")).toHaveCount(0);
    }
    await button(page, "Reset").click();
  }
});

test("a query is chosen, answered and shared by keyboard alone", async ({ page }) => {
  await openPlayground(page);
  const { keyboard } = page;
  const tabTo = async (target: Locator) => {
    for (
      let presses = 0;
      presses < 40 && !(await target.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      // In an editor, Tab indents unless Escape has come before it.
      if (await page.locator(".cm-focused").count()) await keyboard.press("Escape");
      await keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await tabTo(button(page, "Examples"));
  await keyboard.press("Enter");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await tabTo(page.getByRole("button", { name: "quick(8, Board)." }));
  await keyboard.press("Enter");
  await expect(button(page, "Next answer")).toBeEnabled();
  await keyboard.press(";");
  await expect(latestRun(page).getByRole("img", { name: "board" })).toHaveCount(2);
  await tabTo(button(page, "Share"));
  await keyboard.press("Enter");
  await expect(button(page, "Copy the link")).toBeFocused();
});

test("edits take effect at once, and asserted facts last until an edit or a reset", async ({ page }) => {
  await openPlayground(page, ":- dynamic pet/1.\npet(cat).");
  const pets = async () => answers(await ask(page, "findall(_P, pet(_P), Pets)."));
  await ask(page, "assertz(pet(dog)).");
  await page.getByRole("link", { name: "Your work" }).click();
  await expect(page.getByRole("heading", { name: "Your work" })).toBeVisible();
  await page.goBack();
  await expect(await pets()).toHaveText("Pets = [cat, dog].");
  await button(page, "Reset").click();
  await expect(await pets()).toHaveText("Pets = [cat].");
  await ask(page, "assertz(pet(dog)).");
  await pets();
  await writeProgram(page, "pet(eel).");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(answers(latestRun(page))).toHaveText("Pets = [eel].");
  await expect(page.getByText("Loaded welcome.pl again, with your changes")).toBeVisible();
});

test("files consult each other, and the page says which one is asked", async ({ page }) => {
  await openPlayground(page, ":- consult(pets).\nowns(ann, Pet) :- pet(Pet).");
  await button(page, "New file").click();
  await nameFile(page, "pets");
  await writeProgram(page, "pet(Pet) :- Pet is cat.");
  await expect(page.getByText("Queries ask pets.pl")).toBeVisible();
  await tab(page, "pets.pl").press("ArrowLeft");
  await expect(tab(page, "welcome.pl")).toBeFocused();

  await button(await ask(page, "owns(ann, Pet)."), "pets.pl, line 1").click();
  await expect(tab(page, "pets.pl")).toHaveAttribute("aria-selected", "true");
  await expect(page.getByText("Queries ask welcome.pl")).toBeVisible();
  await button(page, "Keep asking this file").click();
  await tab(page, "pets.pl").click();
  await writeProgram(page, "pet(cat).");
  await page.reload();
  await expect(editor(page)).toHaveText("pet(cat).");
  await expect(answers(await ask(page, "owns(ann, Pet)."))).toHaveText("Pet = cat.");
});

test("renaming never replaces a file, and deleting can be undone", async ({ page }) => {
  await openPlayground(page, "mine(1).");
  await choose(page, "Examples", "N queens");
  await tab(page, "welcome.pl").dblclick();
  await nameFile(page, "queens");
  await expect(page.getByRole("alert")).toHaveText("There is a file called queens.pl already.");
  await nameFile(page, "a/b.pl");
  await expect(page.getByRole("alert")).toContainText("slash");
  await nameFile(page, "__proto__ <b>.pl");
  await expect(page.getByRole("tab")).toHaveText(["__proto__ <b>.pl", "queens.pl"]);
  await expect(answers(await ask(page, "mine(N)."))).toHaveText("N = 1.");

  await choose(page, "File", "Delete");
  await expect(page.getByRole("tab")).toHaveText(["queens.pl"]);
  await button(notices(page), "Undo").click();
  await page.reload();
  await expect(page.getByRole("tab")).toHaveText(["__proto__ <b>.pl", "queens.pl"]);
  await expect(editor(page)).toHaveText("mine(1).");
});

test("files open however they were saved, replace nothing, and download", async ({ page }) => {
  await openPlayground(page, "mine(1).");
  const text = "town('Køge').\r\ntown(oban).";
  await openFiles(page, {
    "welcome.pl": Buffer.from(`\ufeff${text}`),
    "wide.pl": Buffer.from(`\ufeff${text}`, "utf16le"),
    "huge.pl": Buffer.alloc(1_000_001, "%"),
    "photo.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0\0", "latin1"),
  });
  await expect(page.getByRole("tab")).toHaveText(["welcome.pl", "welcome_2.pl", "wide.pl"]);
  await expect(notices(page)).toContainText("huge.pl was not opened: it is larger than 1 MB");
  await expect(notices(page)).toContainText("photo.png was not opened: it is not a text file");
  for (const name of ["welcome_2.pl", "wide.pl"]) {
    await tab(page, name).click();
    await expect(answers(await ask(page, `findall(_T, town(_T), Towns). % ${name}`))).toHaveText(
      "Towns = ['Køge', oban].",
    );
  }
  const pending = page.waitForEvent("download");
  await choose(page, "File", "Download");
  const download = await pending;
  expect(download.suggestedFilename()).toBe("wide.pl");
  expect(readFileSync(await download.path(), "utf8")).toBe("town('Køge').\ntown(oban).");

  const dataTransfer = await page.evaluateHandle(() => {
    const carried = new DataTransfer();
    carried.items.add(new File(["a,1\n"], "data.csv"));
    return carried;
  });
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(editor(page)).toHaveText("a,1");
  await expect(answers(await ask(page, "csv_read_file('data.csv', Rows), town(oban)."))).toHaveText(
    "Rows = [row(a, 1)].",
  );
  await tab(page, "welcome.pl").click();
  await expect(editor(page)).toHaveText("mine(1).");
});

test("a file in another encoding keeps the one that it declares, and is not guessed at", async ({ page }) => {
  await openPlayground(page);
  const declared = Buffer.from(":- encoding(iso_latin_1).\ntown('Køge').\n", "latin1");
  await openFiles(page, {
    "declared.pl": declared,
    "undeclared.pl": Buffer.from("town(oban).\ntown('Køge').\n", "latin1"),
    "unmarked.pl": Buffer.from("town(oban).\n", "utf16le"),
  });
  await expect(page.getByRole("tab")).toHaveText(["welcome.pl", "declared.pl"]);
  await expect(notices(page)).toContainText(/undeclared.pl was not opened: at line 2, .*UTF-8/);
  await expect(notices(page)).toContainText(/unmarked.pl was not opened: .*UTF-16/);
  await button(notices(page), "Open it anyway").click();
  await expect(editor(page)).toContainText("K\ufffdge");

  await tab(page, "declared.pl").click();
  await queryLine(page).fill("town(Town).");
  await queryLine(page).press("Enter");
  await expect(answers(latestRun(page))).toHaveText("Town = 'Køge'.");
  const pending = page.waitForEvent("download");
  await choose(page, "File", "Download");
  expect(readFileSync(await (await pending).path())).toEqual(declared);
});

test("a shared program runs nothing and replaces nothing, until a copy is kept", async ({ page }) => {
  await openPlayground(page, ":- writeln(loading), consult(pets).");
  await openFiles(page, { "pets.pl": Buffer.from("pet(cat)."), "diary.pl": Buffer.from("secret(1).") });
  await expect(tab(page, "diary.pl")).toBeVisible();
  await tab(page, "welcome.pl").click();
  await ask(page, "pet(Pet).");
  await button(page, "Share").click();
  await expect(page.getByRole("checkbox", { name: "diary.pl" })).not.toBeChecked();
  const field = page.getByRole("textbox", { name: "Link" });
  await expect(field).toHaveValue(/#\/share\/1\./);
  await expectAccessible(page);
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  await expect(button(page, "Share")).toBeFocused();
  await writeProgram(page, "changed(1).");

  const stored = () => page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));
  const before = await stored();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "A shared program" })).toBeVisible();
  await expect(page.getByRole("tab")).toHaveText(["welcome.pl", "pets.pl"]);
  await expect(queryLine(page)).toHaveText("pet(Pet).");
  await expect(page.getByRole("article")).toHaveCount(0);
  await editor(page).press("x");
  await expectAccessible(page);
  await button(page, "Run").click();
  await expect(latestRun(page)).toContainText(/loading\s*Pet = cat\./);
  expect(await stored()).toBe(before);

  await button(page, "Keep a copy to edit").click();
  await expect(page.getByRole("tab")).toHaveText(["welcome.pl", "pets.pl", "diary.pl", "welcome_2.pl"]);
  await expect(editor(page)).toHaveText(":- writeln(loading), consult(pets).");
  await tab(page, "welcome.pl").click();
  await expect(editor(page)).toHaveText("changed(1).");
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut short");
});

test("the divider moves by key and by pointer, and the editor stays in view of a search", async ({
  page,
}) => {
  await openPlayground(page);
  const divider = page.getByRole("separator", { name: "Width of the editor" });
  const edge = async () => Math.round((await divider.boundingBox())?.x ?? 0);
  await divider.press("Home");
  await divider.press("ArrowRight");
  await expect(divider).toHaveAttribute("aria-valuenow", "22");
  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(768, 300);
  await page.mouse.up();
  await page.reload();
  await expect.poll(edge).toBe(768);

  await button(await ask(page, "hunter(Who)."), "Tree").click();
  await expect(button(page, "Search")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(edge).toBeLessThan(640);
  await expect(editor(page)).toBeInViewport();
  await button(page, "Reference").click();
  await expect(page.getByRole("searchbox", { name: "Search the reference" })).toBeVisible();
  await button(page, "Answers").click();
  await expect(answers(latestRun(page)).first()).toContainText("Who = gull");
});

test("on a phone the query line is under the program, and asking shows the answers", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openPlayground(page);
  await expect(editor(page)).toBeInViewport();
  await expect(queryLine(page)).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await button(page, "eats(gull, Food).").click();
  await expect(answers(latestRun(page))).toHaveText("Food = crab");
  await expect(editor(page)).toBeHidden();
  await ask(page, `X = ${"long".repeat(60)}, format("~\`-t~100|").`);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await button(page, "Program").click();
  await expect(editor(page)).toBeInViewport();
});

test("whatever a file from elsewhere is called, the names offered for it are allowed and differ", () => {
  const holds = (wanted: string) => {
    const offers = namesLike(wanted);
    const names = [1, 2, 3].map(() => offers.next().value);
    names.forEach((name, at) => expect(objectionTo(name, names.slice(0, at))).toBeUndefined());
  };
  const unit = fc.constantFrom(".", "/", "\\", " ", "\n", "a", "é", ".pl", "x".repeat(30));
  fc.assert(fc.property(fc.string({ unit }), holds), { seed: 1, numRuns: 200 });
});

test("rational numbers are read, computed and shown exactly, in a picture too", async ({ page }) => {
  await openPlayground(page, ":- use_rendering(table).\nshare(ann, 1r3).\nshare(bob, 1r6).\n");
  const sum = await ask(page, "aggregate_all(sum(_Share), share(_, _Share), Sum)");
  await expect(answers(sum)).toHaveText(/^Sum = 1r2\b/);
  const table = await ask(page, "findall([_Who, _Share], share(_Who, _Share), Rows)");
  await expect(table.getByRole("cell")).toHaveText(["ann", "1r3", "bob", "1r6"]);
});
