// Starts, pauses and shows the game. The game itself is in src/lib.rs.
import { Buttons, labelKeys } from "./buttons.js";
import { drawBlocks, drawField } from "./draw.js";
import init, { Game } from "./game.js";
import { DEFAULTS, form, fromAddress, fromForm, option, seedOf, toAddress, toForm, watchForm } from "./settings.js";

// A stalled tab must not cost the game.
const LONGEST_STEP_MS = 250;
const FLASH_MS = 250;

const $ = (selector) => document.querySelector(selector);
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
let game, settings, lastTime;
let isPaused = false;
// A position is there to be looked at, so its clock starts with the first button.
let isWaiting = false;
// Why the last start was refused, until the player goes on.
let refusal = "";
let lastClear = { rows: [], time: 0 };

const isPlaying = () => game && !isPaused && !game.ending();
const buttons = new Buttons(isPlaying, (button, isDown) => {
  passTime();
  isWaiting = false;
  game.set_button(button, isDown);
});

// Throws if the settings are refused, and the game that was being played is then still there.
function start(wanted) {
  const seed = seedOf(wanted);
  const next = new Game(wanted.rules, wanted.handling, wanted.bot, wanted.fumen, seed);
  buttons.releaseAll();
  game?.free();
  game = next;
  settings = wanted;
  lastTime = performance.now();
  isWaiting = Boolean(wanted.fumen);
  $("#title").textContent = `${option("rules", wanted.rules) ?? "My own rules"}, seed ${seed}`;
  if (game.pages() > 1) $("#title").textContent += `. This is the first of the fumen's ${game.pages()} pages.`;
  $("#rival figcaption").textContent = `${option("bot", wanted.bot)} bot`;
  $("#comment").textContent = game.comment();
  $("#save").disabled = game.replay() === undefined;
  for (const part of document.querySelectorAll("[data-needs]")) part.hidden = !game.buttons().includes(part.dataset.needs);
  resume();
}

function startFromAddress() {
  const wanted = fromAddress();
  try {
    start(wanted);
  } catch (error) {
    if (!game) start(DEFAULTS);
    toForm(wanted);
    refuse(error);
  }
}

function startFromForm(event) {
  event.preventDefault();
  try {
    start(fromForm());
  } catch (error) {
    return refuse(error);
  }
  const address = new URL(toAddress(settings), location);
  if (address.search !== location.search) history.pushState(null, "", address);
}

function refuse(error) {
  pause();
  refusal = error.message;
}

function pause() {
  passTime();
  isPaused = true;
  // A release is not reported to a page that is not in front.
  buttons.releaseAll();
}

// Takes the keyboard back from the form too, and has the form show what is being played.
function resume() {
  passTime();
  isPaused = false;
  refusal = "";
  toForm(settings);
  $("main").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function passTime() {
  const now = performance.now();
  if (!isPaused && !isWaiting) game.update(Math.min(now - lastTime, LONGEST_STEP_MS) * 1000);
  lastTime = now;
}

function onKeyDown(event) {
  if (event.repeat || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") isPaused ? resume() : pause();
  // These have a use of their own for Enter.
  if (event.key !== "Enter" || event.target.matches("button, summary, [type=file]")) return;
  if (event.target.matches("textarea") && event.shiftKey) return;
  event.preventDefault();
  if (event.target.form) form.requestSubmit();
  else if (isPaused && !game.ending()) resume();
  else start(settings);
}

// A screen reader speaks at each write to the status line, even of the same words.
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showFigures() {
  const cells = game.figures().flatMap((figure) => figure.split("\t"));
  if ($("#tally").children.length !== cells.length) {
    $("#tally").replaceChildren(...cells.map((_, index) => document.createElement(index % 2 ? "dd" : "dt")));
  }
  cells.forEach((text, index) => say($("#tally").children[index], text));
}

function showNews() {
  const news = game.take_news();
  if (!news) return;
  if (!prefersStillness.matches) lastClear = { rows: news.rows, time: performance.now() };
  $("#call-outs").textContent = news.call_outs.join("\n");
  $("#call-outs").animate({ opacity: [1, 1, 0] }, 1500);
  news.free();
}

function showBanner(countdown) {
  const ending = game.ending()?.join("\n");
  const notice = refusal ? `Can't start\n${refusal}` : (ending ?? (isPaused ? "Paused" : `${countdown ?? ""}`));
  say($("#notice"), notice);
  say($("#refusal"), refusal && `Can't start: ${refusal}`);
  say($("#pause"), isPaused ? "Resume" : "Pause");
  $("#pause").disabled = Boolean(ending);
  $("#banner").classList.toggle("quiet", !notice);
  $("#resume").hidden = !isPaused || Boolean(ending);
  $("#again").hidden = !ending;
}

function frame() {
  requestAnimationFrame(frame);
  passTime();
  const field = game.field();
  const rival = game.rival();
  const { stack, previews } = field;
  const sizes = { columns: stack[0].length, rows: stack.length, previews: previews.length };
  for (const [name, count] of Object.entries(sizes)) $("#table").style.setProperty(`--${name}`, count);
  $("#next").hidden = previews.length === 0;
  $("#rival").hidden = !rival;
  say($("#player figcaption"), [rival && "You", isWaiting ? "Move to begin" : field.note].filter(Boolean).join(" · "));
  showFigures();
  showNews();
  showBanner(field.countdown);

  const strength = Math.max(0, 1 - (performance.now() - lastClear.time) / FLASH_MS);
  drawField($("#player canvas"), field, { rows: lastClear.rows, strength });
  drawBlocks($("#held"), [field.held], !field.can_hold);
  drawBlocks($("#next canvas"), previews);
  if (rival) drawField($("#rival canvas"), rival);
  field.free();
  rival?.free();
}

function saveReplay() {
  const href = `data:text/plain,${encodeURIComponent(game.replay())}`;
  Object.assign(document.createElement("a"), { href, download: "replay.txt" }).click();
  // Or Enter would save it again.
  $("main").focus({ preventScroll: true });
}

function listen() {
  addEventListener("keydown", onKeyDown);
  addEventListener("blur", pause);
  document.addEventListener("visibilitychange", () => document.hidden && pause());
  addEventListener("popstate", startFromAddress);
  // The back-forward cache brings back the form and the focus as they were left.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    toForm(settings);
    $("main").focus({ preventScroll: true });
  });
  form.addEventListener("focusin", pause);
  form.addEventListener("submit", startFromForm);
  watchForm(refuse);
  $("#pause").onclick = () => (isPaused ? resume() : pause());
  $("#setup").onclick = () => {
    pause();
    form.scrollIntoView();
  };
  $("#stage").onclick = () => isPaused && resume();
  $("#back").onclick = resume;
  $("#again").onclick = () => start(settings);
  $("#save").onclick = saveReplay;
}

try {
  await init();
  startFromAddress();
  listen();
  labelKeys();
  frame();
} catch (error) {
  $("#notice").textContent = `Can't start\n${error.message}`;
  $("#banner").classList.remove("quiet");
}
