// Keys, time and drawing. The game itself is in src/lib.rs.
import init, { Game } from "./game.js";

const BUTTONS = {
  ArrowLeft: "MoveLeft", ArrowRight: "MoveRight", ArrowDown: "MoveDown", Space: "HardDrop",
  ArrowUp: "Rotate", KeyX: "Rotate", KeyZ: "RotateBack", KeyA: "RotateHalf", KeyC: "Hold", ShiftLeft: "Hold",
  ShiftRight: "Hold",
};
const COLORS = { I: "#3cd", O: "#ed4", T: "#b6e", S: "#5d5", Z: "#e55", J: "#58f", L: "#f93", "#": "#889" };
const CELL = 24;
// In cells: hold, the garbage meter, the field and the previews, side by side.
const PLAYER_WIDTH = 21, FIELD_LEFT = 5.5, ROWS_ABOVE = 2;
// A stalled tab must not cost the game.
const LONGEST_STEP_MS = 250;

const [form, canvas, notice, tally, comment, save] =
  ["form", "canvas", "#notice", "#tally", "#comment", "#save"].map((name) => document.querySelector(name));
const pen = canvas.getContext("2d");
const settings = new URLSearchParams(location.search);
const keysDown = new Set();
let game, lastTime, isPaused;

function start() {
  // A bare link such as ?v115@… works too. In a fumen, + is a digit and not a space.
  const bare = [...settings.keys()].find((key) => /^\w1\d\d@/.test(key));
  const fumen = (settings.get("fumen") ?? bare ?? "").trim().replaceAll(" ", "+");
  const [rules, bot] = [settings.get("rules") ?? "guideline", settings.get("bot") ?? ""];
  [form.rules.value, form.bot.value, form.fumen.value] = [rules, bot, fumen];
  const seed = Number(settings.get("seed") ?? crypto.getRandomValues(new Uint32Array(1))[0]);
  if (seed !== seed >>> 0) throw new Error("the seed is a whole number below 2^32");
  game?.free();
  game = new Game(rules, bot, fumen, seed);
  [lastTime, isPaused] = [performance.now(), false];
  comment.textContent = game.comment();
  save.disabled = game.replay() === undefined;
}

function passTime() {
  const now = performance.now();
  if (!isPaused) game.update(Math.min(now - lastTime, LONGEST_STEP_MS) * 1000);
  lastTime = now;
}

function setKey(code, isDown) {
  if (keysDown.has(code) === isDown) return;
  keysDown[isDown ? "add" : "delete"](code);
  passTime();
  game.set_button(BUTTONS[code], isDown);
}

function onKeyDown(event) {
  if (event.target.form || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code in BUTTONS) event.preventDefault();
  if (event.repeat) return;
  if (event.code in BUTTONS && !isPaused) setKey(event.code, true);
  if (event.code === "Escape") isPaused = !isPaused;
  if (event.code === "Enter") start();
}

function drawCells(rows, left, top) {
  rows.forEach((row, y) => [...row].forEach((letter, x) => {
    if (letter === ".") return;
    pen.globalAlpha = letter === letter.toUpperCase() ? 1 : 0.25;
    pen.fillStyle = COLORS[letter.toUpperCase()];
    pen.fillRect((left + x) * CELL + 1, (top + y) * CELL + 1, CELL - 2, CELL - 2);
  }));
  pen.globalAlpha = 1;
}

function drawField({ rows, held, previews, garbage }, left) {
  const [width, floor] = [rows[0].length, rows.length];
  pen.fillStyle = "#252936";
  pen.fillRect((left + FIELD_LEFT) * CELL, ROWS_ABOVE * CELL, width * CELL, floor * CELL);
  pen.fillStyle = COLORS.Z;
  pen.fillRect((left + FIELD_LEFT - 0.4) * CELL, (floor - garbage) * CELL, 0.3 * CELL, garbage * CELL);
  if (isPaused) return;
  drawCells(held, left + 0.5, ROWS_ABOVE);
  drawCells(rows, left + FIELD_LEFT, 0);
  drawCells(previews, left + FIELD_LEFT + width + 1, ROWS_ABOVE);
}

function frame() {
  passTime();
  const fields = game.fields();
  // Setting the size also wipes the canvas.
  [canvas.width, canvas.height] = [fields.length * PLAYER_WIDTH * CELL, fields[0].rows.length * CELL];
  fields.forEach((field, index) => drawField(field, index * PLAYER_WIDTH));
  tally.textContent = fields[0].tally;
  notice.textContent = game.ending() ?? (isPaused ? "Paused: Esc goes on" : "");
  fields.forEach((field) => field.free());
  requestAnimationFrame(frame);
}

try {
  await init();
  start();
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => setKey(event.code, false));
  // Releases are not reported to a window that is not in front.
  addEventListener("blur", () => {
    keysDown.forEach((code) => setKey(code, false));
    isPaused = true;
  });
  save.onclick = () => {
    const href = `data:text/plain,${encodeURIComponent(game.replay())}`;
    Object.assign(document.createElement("a"), { href, download: "replay.txt" }).click();
    save.blur();
  };
  frame();
} catch (error) {
  notice.textContent = `Can't start: ${error.message}`;
}
