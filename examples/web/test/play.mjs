// Plays the page: PAGE_URL=… CHROMIUM=… PLAYED=FOLDER node play.mjs
// It leaves screenshots and replays in FOLDER, for the host to verify.
import assert from "node:assert/strict";
import { test } from "node:test";
import { comesTrue, newTab, phone } from "./harness.mjs";

// This seed deals I, L and J.
const ILJ = "rules=guideline&seed=217";
// A gap for the O, and markup for a comment.
const FUMEN = "v115@RhjlBej0jlBej0JeTsW+AlMn3Dt788AwcClDlcRqEF?bMLEuIqXEPMVABEikrDSP98A4p78A53i9BlM/fDlsLSAF2T?ABD3MTAz3AAA";
const MARKUP = "<img src=x onerror=alert(1)><b>é</b>";

test("keys repeat while they are held, and clear a line", async (t) => {
  const tab = await newTab(t);
  const { keyboard } = tab.page;
  await tab.open(ILJ);
  assert.equal(await tab.columns(), "3456");
  await keyboard.down("ArrowRight");
  await tab.shows("6789");
  await keyboard.up("ArrowRight");
  await tab.press("Space");
  await tab.page.waitForTimeout(400);
  assert.equal(await tab.columns(), "3456789", "a released key does not move the next block");
  await tab.press("ArrowUp", "KeyZ", "Space");
  await keyboard.down("ArrowLeft");
  await comesTrue("the third block reaches the wall", async () => (await tab.columns()).startsWith("0"));
  await keyboard.up("ArrowLeft");
  await tab.press("Space");
  await tab.says("#tally", /Lines1.*Faults1/);
  await tab.says("#call-outs", /Single/);
  await tab.press("KeyC");
  await tab.screenshot("alone");
  await tab.saveReplay("line");
});

test("each preset plays, and its help has just the keys that work", async (t) => {
  const tab = await newTab(t);
  const extras = {
    guideline: "Hard drop,Hold", classic: "Hard drop", league: "Hard drop,Half turn,Hold", tgm: "", nes: "",
  };
  for (const [rules, keys] of Object.entries(extras)) {
    await tab.open(`rules=${rules}&seed=1`);
    const help = await tab.read("#keys", "innerText");
    assert.equal(["Hard drop", "Half turn", "Hold"].filter((key) => help.includes(key)).join(), keys);
    const before = await tab.columns();
    await tab.press("ArrowLeft", "ArrowLeft");
    await comesTrue(`a key moves the block under ${rules}`, async () => (await tab.columns()) !== before);
    await tab.press("ArrowUp", "ArrowDown", "Space");
    await tab.saveReplay(rules);
  }
});

test("a match labels its fields and names the winner", async (t) => {
  const tab = await newTab(t);
  await tab.open("rules=league&bot=expert&seed=1");
  assert.match(await tab.read("#table", "innerText"), /You.*Expert bot/s);
  await comesTrue("the bot builds", async () => (await tab.columns("#rival")).length > 8);
  await tab.press("Space", "Space");
  await tab.screenshot("versus");
  await tab.press(...Array(16).fill("Space"));
  await tab.says("#notice", /The bot wins\n.* pieces a second\n.* attack a minute\n0 finesse faults/);
  await tab.screenshot("ending");
  await tab.saveReplay("match");

  await tab.open("rules=guideline+goal%3Dtime:1s&bot=beginner");
  await tab.says("#notice", /^A draw/);
});

test("rules and handling come as text or from a file, and stay in the address", async (t) => {
  const tab = await newTab(t);
  await tab.open(ILJ);
  await tab.page.click("summary");
  const pick = (field, text) =>
    tab.page.setInputFiles(`[data-fills=${field}]`, { name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await pick("own", "x".repeat(70_000));
  await tab.says("#refusal", /mine.txt is over 64 KiB/);
  await pick("own", "\uFEFFguideline\r\npreviews=0\r\n");
  await tab.page.fill("[name=handling]", "responsive das=soon");
  await tab.press("Enter");
  await tab.says("#refusal", /in the handling, .*das/);
  await tab.page.fill("[name=handling]", "responsive das=3s");
  await tab.press("Enter");
  await tab.page.reload();
  await tab.says("#title", /My own rules, seed 217/);
  await comesTrue("there are no previews", () => tab.read("#next", "hidden"));
  await tab.page.keyboard.down("ArrowLeft");
  await tab.page.waitForTimeout(500);
  assert.equal(await tab.columns(), "2345", "the key has not begun to repeat");
  await tab.screenshot("own-rules");
  await tab.saveReplay("own");
});

test("the cells of a block are joined, and those of two blocks are not", async (t) => {
  const tab = await newTab(t);
  await tab.open(ILJ);
  await tab.press("Space", "Space");
  await tab.says("#tally", /Score[1-9]/);
  // The I lies on the floor, under the L.
  const [middle, seam, gap] = await tab.colors([3.5, 19.5], [4, 19.5], [3.5, 19]);
  assert.equal(seam, middle);
  assert.notEqual(gap, middle);
  assert(Math.max(...gap.split(",")) < 128, `${gap} is dark`);
});

test("a fumen loads however it comes, and its comment stays text", async (t) => {
  const tab = await newTab(t);
  const link = encodeURIComponent(`https://fumen.zui.jp/?${FUMEN}`);
  for (const query of [FUMEN, `fumen=${FUMEN}`, `fumen=${link}+`, `fumen=${FUMEN.replace("+", "%20")}`]) {
    await tab.open(query);
    assert.equal(await tab.read("#comment"), MARKUP);
    assert.equal(await tab.read("#comment", "childElementCount"), 0);
    await tab.press("Space");
    await tab.says("#tally", /Lines2/);
  }
  await tab.open("");
  await tab.page.fill("[name=fumen]", `${FUMEN} `);
  await tab.press("Enter");
  assert.equal(await tab.read("#comment"), MARKUP);
  await tab.page.reload();
  await tab.says("#comment", /onerror/);

  await tab.open("fumen=v115@vhAAgWsAFLDmClcJSAVzbSAVG88AYe88A5tjFDl8cBCJ2STASY91Dloo2ATJ2JE");
  assert.equal(await tab.read("#comment"), "Quiz: play T I S Z, with L in hold. Find the spin");
});

test("a position waits for the first move, and the page tells of more pages", async (t) => {
  const tab = await newTab(t);
  await tab.open("v115@HhB8HeA8CeH8AeG8JeFKJ");
  await tab.page.waitForTimeout(900);
  assert.match(await tab.read("#player figcaption"), /Move to begin/);
  assert.match(await tab.read("#tally"), /Lines0/);
  assert.doesNotMatch(await tab.read("#title"), /pages/);
  await tab.press("ArrowDown");
  await tab.says("#tally", /Lines[12]/);
  await tab.open("v115@KhA8FeC8CeH8AeE8JeFLJvhAAAA");
  await tab.says("#title", /first of the fumen's 2 pages/);
});

test("Enter resumes a pause, and starts a new game after an ending is saved", async (t) => {
  const tab = await newTab(t, { viewport: { width: 667, height: 331 } });
  await tab.open(ILJ);
  await tab.press("Space", "Escape");
  await tab.says("#notice", /Paused/);
  await tab.press("Enter");
  await tab.says("#notice", /^$/);
  assert.doesNotMatch(await tab.read("#tally"), /Score0/, "it is the same game");
  await tab.press(...Array(16).fill("Space"));
  await tab.says("#notice", /Game over/);
  await tab.screenshot("low-ending");
  const [tally, banner] = await Promise.all(["#tally", "#banner"].map((part) => tab.page.locator(part).boundingBox()));
  assert(tally.x + tally.width <= banner.x, "the score can be read");
  await tab.saveReplay("ended");
  await tab.press("Enter");
  await tab.says("#tally", /Score0/);
});

test("Shift holds, but not on its way to Tab", async (t) => {
  const tab = await newTab(t);
  await tab.open(ILJ);
  await tab.page.focus("#pause");
  await tab.press("Shift+Tab");
  assert.notEqual(await tab.page.evaluate(() => document.activeElement.id), "pause");
  assert.equal(await tab.columns(), "3456");
  await tab.open(ILJ);
  await tab.press("Shift");
  await tab.shows("345");
  await tab.open(ILJ);
  await tab.press("Shift+ArrowLeft");
  await tab.shows("234");
});

test("back in the game, the form shows what is being played", async (t) => {
  const tab = await newTab(t);
  await tab.open("rules=nes&bot=foo");
  await tab.press("Escape");
  await tab.says("#title", /Guideline/);
  assert.equal(await tab.read("[name=rules]", "value"), "guideline");
  await tab.open("rules=league");
  await tab.page.focus("[name=rules]");
  await tab.page.selectOption("[name=rules]", "classic");
  await tab.press("Escape", "Enter");
  await tab.says("#title", /Tetra League/);
  assert.equal(await tab.read("[name=rules]", "value"), "league");
});

test("a refused start names its cause and leaves a field", async (t) => {
  const tab = await newTab(t);
  for (const [query, cause] of [["fumen=v115@vh!", /bad fumen/], ["rules=x", /rules/], ["bot=x", /no bot/], ["seed=-1", /seed/]]) {
    await tab.open(query);
    await tab.says("#notice", cause);
    assert.match(await tab.columns(), /^3?456?$/);
  }
  await tab.open(ILJ);
  await tab.press("Space");
  await tab.page.fill("[name=seed]", "seven");
  await tab.press("Enter");
  await tab.says("#refusal", /the seed is a whole number/);
  await tab.screenshot("refused");
  await tab.press("Escape");
  await tab.says("#notice", /^$/);
  assert.equal(await tab.columns(), "3456");
  assert.doesNotMatch(await tab.read("#tally"), /Score0/, "it is the same game");
});

test("the form pauses the game, gives the keys back, and starts what it says", async (t) => {
  const tab = await newTab(t);
  await tab.open(ILJ);
  const waysBack = [() => tab.press("Escape"), () => tab.page.click("#back"), () => tab.page.click("#resume")];
  for (const [index, goBack] of waysBack.entries()) {
    await tab.page.click("[name=fumen]");
    await tab.says("#notice", /Paused/);
    await goBack();
    await tab.press("ArrowLeft");
    await tab.shows(["2345", "1234", "0123"][index]);
  }
  await tab.page.focus("[name=rules]");
  await tab.page.selectOption("[name=rules]", "league");
  await tab.press("Enter");
  await tab.says("#title", /Tetra League, seed 217/);
  assert(tab.page.url().endsWith("?rules=league&seed=217"));
  await tab.page.goBack();
  await tab.says("#title", /Guideline, seed 217/);
  assert.equal(await tab.read("[name=rules]", "value"), "guideline");
});

test("from the back-forward cache, the form agrees with the game and keys work", async (t) => {
  const tab = await newTab(t);
  await tab.open(ILJ);
  await tab.page.evaluate(() => addEventListener("pageshow", (event) => (document.title = `cached: ${event.persisted}`)));
  await tab.page.focus("[name=rules]");
  await tab.page.selectOption("[name=rules]", "nes");
  await tab.open("rules=nes");
  await tab.page.goBack({ waitUntil: "commit" });
  await tab.says("title", /cached: true/);
  assert.equal(await tab.read("[name=rules]", "value"), "guideline");
  await tab.press("Escape", "ArrowLeft");
  await tab.shows("2345");
});

test("the status line is written only when it changes, and an ended game stays in sight", async (t) => {
  const tab = await newTab(t);
  await tab.open(ILJ);
  await tab.page.evaluate(() => {
    window.writes = 0;
    const observer = new MutationObserver((records) => (window.writes += records.length));
    observer.observe(document.querySelector("[role=status]"), { childList: true, characterData: true, subtree: true });
  });
  await tab.press(...Array(16).fill("Space"));
  await tab.says("#notice", /Game over/);
  await tab.switchTabs();
  await tab.page.waitForTimeout(200);
  assert.equal(await tab.columns(), "3456");
  assert.equal(await tab.page.evaluate(() => window.writes), 1);
  await tab.page.click("#again");
  await tab.says("#tally", /Score0/);
});

test("fingers hold buttons, two at once, and resume after a switch of tabs", async (t) => {
  const tab = await newTab(t, phone(390, 664));
  const device = await tab.page.context().newCDPSession(tab.page);
  async function touch(type, ...buttons) {
    const boxes = await Promise.all(buttons.map((button) => tab.page.locator(`[data-button=${button}]`).boundingBox()));
    const touchPoints = boxes.map(({ x, y }, id) => ({ x: x + 20, y: y + 20, id }));
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await tab.open(ILJ);
  await touch("touchStart", "MoveRight");
  await tab.shows("6789");
  await touch("touchMove", "MoveLeft");
  await tab.shows("0123");
  await touch("touchStart", "MoveLeft", "Rotate");
  await tab.shows("0");
  await tab.switchTabs();
  await tab.says("#notice", /Paused/);
  await tab.screenshot("phone-paused");
  await touch("touchCancel");
  await tab.page.tap("#resume");
  await tab.page.tap("[data-button=HardDrop]");
  await tab.page.waitForTimeout(300);
  assert.equal(await tab.columns(), "0345", "one block has dropped, and no button is still down");

  await tab.page.tap("#pause");
  await tab.says("#notice", /Paused/);
  await tab.page.tap("#setup");
  await tab.screenshot("phone-form");
  await tab.page.selectOption("[name=rules]", "nes");
  await tab.page.tap("#start");
  await tab.says("#title", /NES, seed 217/);
  assert.equal(await tab.page.locator(".pad button:visible").count(), 5);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("a match fits on a phone, upright or on its side, with buttons for thumbs", async (t) => {
  for (const [width, height] of [[320, 568], [390, 750], [750, 340]]) {
    const tab = await newTab(t, phone(width, height));
    await tab.open("rules=league&bot=expert&seed=1");
    await tab.press("Space", "KeyC");
    await tab.screenshot(`phone-${width}x${height}`);
    const parts = await tab.page.$$eval("header button, .pad button, #table canvas, #tally", (all) =>
      all.map((part) => ({ name: part.outerHTML.slice(0, 50), ...part.getBoundingClientRect().toJSON() })));
    assert.equal(parts.length, 15);
    for (const [index, part] of parts.entries()) {
      assert(part.left >= 0 && part.top >= 0 && part.right <= width && part.bottom <= height, `${part.name} is in sight`);
      assert(!part.name.includes("data-button") || Math.min(part.width, part.height) >= 44, `${part.name} is large`);
      const overlaps = (other) => other.left < part.right && part.left < other.right && other.top < part.bottom && part.top < other.bottom;
      assert.equal(parts.slice(0, index).find(overlaps)?.name, undefined, `${part.name} is clear of the others`);
    }
    await tab.page.close();
  }
});
