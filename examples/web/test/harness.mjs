// Opens the page in headless Chromium, and reads what it shows.
import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const { PAGE_URL: url, CHROMIUM: executablePath, PLAYED: folder } = process.env;
export const DESKTOP = { viewport: { width: 1200, height: 780 } };
export const phone = (width, height) => ({ viewport: { width, height }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });

// Playwright turns the cache off unless it is told not to.
const browser = await chromium.launch({ executablePath, ignoreDefaultArgs: ["--disable-back-forward-cache"] });
after(() => browser.close());

export async function comesTrue(what, check) {
  for (const end = Date.now() + 30_000; !(await check()); await new Promise((go) => setTimeout(go, 20))) {
    assert(Date.now() < end, what);
  }
}

// A tab that closes with the test, which fails if a script on the page has.
export async function newTab(test, device = DESKTOP) {
  const page = await browser.newPage(device);
  // Safari has this only since 17.2.
  await page.addInitScript(() => delete CanvasRenderingContext2D.prototype.reset);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => { faults.push("a dialog opened"); dialog.dismiss(); });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return new Tab(page);
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  async open(query) {
    await this.page.goto(`${url}?${query}`);
    await this.says("#tally", /Score/);
  }

  // By `evaluate`, as Playwright's locators lose a page that has been in the back-forward cache.
  read(selector, property = "textContent") {
    return this.page.evaluate(([selector, property]) => document.querySelector(selector)?.[property], [selector, property]);
  }

  says(selector, pattern) {
    return comesTrue(`${selector} says ${pattern}`, async () => pattern.test(await this.read(selector)));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key, { delay: 25 });
  }

  // The columns in which a field of 10 by 20 shows a cell or a ghost.
  columns(player = "#player") {
    return this.page.evaluate(async (player) => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector(`${player} canvas`);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = (cells) => Math.floor((cells * canvas.width) / 10.4);
      const isFilled = (x, y) => {
        const at = 4 * (pixels(y + 2.5) * canvas.width + pixels(x + 0.9));
        return data.slice(at, at + 3).join() !== "16,19,29";
      };
      return [...Array(10).keys()].filter((x) => [...Array(20).keys()].some((y) => isFilled(x, y))).join("");
    }, player);
  }

  // The colour at each point of the player's field, in cells from its top left corner.
  colors(...points) {
    return this.page.evaluate(async (points) => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector("#player canvas");
      const pixels = (cells) => Math.floor((cells * canvas.width) / 10.4);
      return points.map(([x, y]) => canvas.getContext("2d").getImageData(pixels(x + 0.4), pixels(y + 2), 1, 1).data.slice(0, 3).join());
    }, points);
  }

  shows(columns) {
    return comesTrue(`columns ${columns} are filled`, async () => (await this.columns()) === columns);
  }

  // Headless tabs are always in front, so this sends what a real switch does.
  switchTabs() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    });
  }

  screenshot(name) {
    return this.page.screenshot({ path: `${folder}/${name}.png` });
  }

  async saveReplay(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click("#save")]);
    await download.saveAs(`${folder}/${name}.txt`);
  }
}
