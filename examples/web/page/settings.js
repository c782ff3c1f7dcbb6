// What a game starts from, as the address and the form have it: rules, handling, bot, seed and fumen,
// each as text.

const LARGEST_FILE = 64 * 1024;

export const form = document.querySelector("form");
const fields = form.elements;
export const DEFAULTS = { rules: "guideline", handling: "", bot: "", seed: "", fumen: "" };

export function fromAddress() {
  const query = new URLSearchParams(location.search);
  // In a fumen, + is a digit and not a space. It is never the first or the last.
  const withPluses = new URLSearchParams(location.search.replaceAll("+", "%2B"));
  const bare = [...withPluses.keys()].find((key) => /^\w1\d\d@/.test(key));
  return {
    rules: query.get("rules") || DEFAULTS.rules,
    handling: query.get("handling") ?? "",
    bot: (query.get("bot") ?? "").toLowerCase(),
    seed: (query.get("seed") ?? "").trim(),
    fumen: (withPluses.get("fumen") ?? bare ?? "").replace(/^[\s+]+|[\s+]+$/g, ""),
  };
}

export function toAddress(settings) {
  const given = Object.entries(settings).filter(([, text]) => text);
  return `?${given.map(([name, text]) => `${name}=${encodeURIComponent(text)}`).join("&")}`;
}

export function fromForm() {
  const text = (name) => fields[name].value.trim();
  // Not trimmed, so that a mistake is reported on the right line.
  const lines = (name) => (text(name) ? fields[name].value : "");
  return {
    rules: text("rules") || lines("own"), handling: lines("handling"), bot: text("bot"), seed: text("seed"), fumen: text("fumen"),
  };
}

export function toForm(settings) {
  for (const [name, text] of Object.entries(settings)) fields[name].value = text;
  const isOwn = !option("rules", settings.rules);
  if (isOwn) [fields.rules.value, fields.own.value] = ["", settings.rules];
  if (!option("bot", settings.bot)) fields.bot.value = "";
  if (isOwn || settings.handling) form.querySelector("details").open = true;
}

// The name that the form shows for a value, if it offers that value.
export function option(name, value) {
  return [...fields[name].options].find((option) => option.value === value)?.text;
}

export function seedOf({ seed }) {
  const number = seed ? Number(seed) : crypto.getRandomValues(new Uint32Array(1))[0] % 1e6;
  if (number !== number >>> 0) throw new Error("the seed is a whole number below 2^32");
  return number;
}

export function watchForm(onRefusal) {
  fields.own.addEventListener("input", () => (fields.rules.value = ""));
  fields.rules.addEventListener("change", () => {
    if (!fields.rules.value) form.querySelector("details").open = true;
  });
  for (const picker of form.querySelectorAll("[type=file]")) {
    picker.addEventListener("change", async () => {
      const [file] = picker.files;
      const field = fields[picker.dataset.fills];
      try {
        if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over 64 KiB, too large for settings`);
        field.value = await file.text();
        field.dispatchEvent(new Event("input"));
      } catch (error) {
        onRefusal(error);
      }
      // Or the same file could not be read again after an edit.
      picker.value = "";
    });
  }
}
