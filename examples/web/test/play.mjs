// Plays the page in headless Chromium: node play.mjs URL CHROMIUM FOLDER
// It leaves screenshots and a replay of each preset in FOLDER, for the host to verify.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [url, executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1100, height: 820 } });
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("dialog", (dialog) => { faults.push("a dialog opened"); dialog.dismiss(); });

const says = (where, text) => page.locator(where, { hasText: text }).waitFor();
async function open(query) {
  await page.goto(`${url}?${query}`);
  await says("#tally", "Score");
}
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key, { delay: 25 });
}

// The field's columns in which the canvas shows a cell or a ghost, for the player at `side`.
const columns = (side = 0) => page.evaluate(async (side) => {
  await new Promise(requestAnimationFrame);
  const pen = document.querySelector("canvas").getContext("2d");
  const isFilled = (x, y) => pen.getImageData((side * 21 + 6 + x) * 24, (2.5 + y) * 24, 1, 1).data.join() !== "37,41,54,255";
  return [...Array(10).keys()].filter((x) => [...Array(20).keys()].some((y) => isFilled(x, y))).join("");
}, side);
async function comesTrue(what, check) {
  for (const end = Date.now() + 30_000; !(await check()); ) assert(Date.now() < end, what);
}

async function saveReplay(name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(`${folder}/${name}.txt`);
}

// This seed deals I, L and J.
await open("rules=guideline&seed=217");
assert.equal(await columns(), "3456");
await page.keyboard.down("ArrowRight");
await comesTrue("a held key repeats", async () => (await columns()) === "6789");
await page.keyboard.up("ArrowRight");
await page.waitForTimeout(400);
await press("Space");
await page.waitForTimeout(400);
assert.equal(await columns(), "3456789", "a released key does not move the next block");
await press("Space");
await page.keyboard.down("ArrowLeft");
await comesTrue("the third block reaches the wall", async () => (await columns()).startsWith("0"));
await page.keyboard.up("ArrowLeft");
await press("Space");
await says("#tally", "lines 1");
await press("KeyC");
await page.screenshot({ path: `${folder}/alone.png` });
await saveReplay("line");

for (const rules of await page.$$eval("[name=rules] option", (all) => all.map(({ value }) => value))) {
  await open(`rules=${rules}&seed=1`);
  const before = await columns();
  await press("ArrowLeft", "ArrowLeft");
  await comesTrue(`a key moves the block under ${rules}`, async () => (await columns()) !== before);
  await press("ArrowUp", "ArrowDown", "Space");
  await saveReplay(rules);
}

await open("rules=league&bot=expert&seed=1");
await comesTrue("the bot builds", async () => (await columns(1)).length > 7);
await press("Space", "Space");
await page.waitForTimeout(4000);
await page.screenshot({ path: `${folder}/versus.png` });
await press(...Array(40).fill("Space"));
await says("#notice", "The bot wins");

// A gap for the O, and markup for a comment.
const fumen = "v115@RhjlBej0jlBej0JeTsW+AlMn3Dt788AwcClDlcRqEF?bMLEuIqXEPMVABEikrDSP98A4p78A53i9BlM/fDlsLSAF2T?ABD3MTAz3AAA";
for (const query of [fumen, `fumen=${fumen}`, `fumen=${encodeURIComponent(`https://fumen.zui.jp/?${fumen}`)}`]) {
  await open(query);
  assert.equal(await page.textContent("#comment"), "<img src=x onerror=alert(1)><b>é</b>");
  assert.equal(await page.locator("#comment *").count(), 0);
  await page.screenshot({ path: `${folder}/fumen.png` });
  await press("Space");
  await says("#tally", "lines 2");
}

for (const [query, cause] of [["fumen=v115@vh!", "bad fumen"], ["rules=x", "no rules"], ["bot=x", "no bot"], ["seed=-1", "seed"]]) {
  await page.goto(`${url}?${query}`);
  await says("#notice", cause);
}

assert.deepEqual(faults, []);
await browser.close();
