// Keys and fingers, as the game's buttons. A button is down while any key or finger holds it.

const KEYS = {
  ArrowLeft: "MoveLeft", ArrowRight: "MoveRight", ArrowDown: "MoveDown", Space: "HardDrop",
  ArrowUp: "Rotate", KeyX: "Rotate", KeyZ: "RotateBack", KeyA: "RotateHalf", KeyC: "Hold",
};

export class Buttons {
  // The button of each key's code and each finger's number.
  #holders = new Map();
  #onChange;
  // Shift holds when it goes up or the next key of the game goes down, so that Shift and Tab do not.
  #isShiftWaiting = false;

  constructor(isPlaying, onChange) {
    this.#onChange = onChange;
    addEventListener("keydown", (event) => {
      const isTaken = event.target.closest("aside") || event.ctrlKey || event.metaKey || event.altKey;
      const activatesAButton = event.code === "Space" && event.target.matches("button") && !isPlaying();
      if (!event.repeat && !(event.code in KEYS)) this.#isShiftWaiting = event.key === "Shift" && !isTaken && isPlaying();
      if (isTaken || activatesAButton || !(event.code in KEYS)) return;
      event.preventDefault();
      if (event.repeat || !isPlaying()) return;
      this.#playShift();
      this.#hold(event.code, KEYS[event.code]);
    });
    addEventListener("keyup", (event) => {
      if (event.key === "Shift") this.#playShift();
      this.#hold(event.code, undefined);
    });

    const under = (event) => document.elementFromPoint(event.clientX, event.clientY)?.dataset.button;
    for (const pad of document.querySelectorAll(".pad")) {
      pad.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        if (isPlaying()) this.#hold(event.pointerId, under(event));
      });
      // A long press is a held button, not a wish for a menu.
      pad.addEventListener("contextmenu", (event) => event.preventDefault());
      // A screen reader or a keyboard clicks with no pointer.
      pad.addEventListener("click", (event) => {
        if (event.detail === 0 && isPlaying()) this.#tap(event.target.dataset.button);
      });
    }
    // A thumb can roll from one direction to another, but never onto a drop or a turn.
    addEventListener("pointermove", (event) => {
      if (this.#holders.get(event.pointerId)?.startsWith("Move") && under(event)?.startsWith("Move")) {
        this.#hold(event.pointerId, under(event));
      }
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.#hold(event.pointerId, undefined));
    }
  }

  releaseAll() {
    this.#isShiftWaiting = false;
    for (const holder of this.#holders.keys()) this.#hold(holder, undefined);
  }

  #playShift() {
    if (this.#isShiftWaiting) this.#tap("Hold");
    this.#isShiftWaiting = false;
  }

  #tap(button) {
    this.#hold("tap", button);
    this.#hold("tap", undefined);
  }

  #hold(holder, button) {
    const before = new Set(this.#holders.values());
    if (button) this.#holders.set(holder, button);
    else this.#holders.delete(holder);
    const after = new Set(this.#holders.values());
    for (const changed of new Set([...before, ...after])) {
      if (before.has(changed) === after.has(changed)) continue;
      document.querySelector(`[data-button=${changed}]`).classList.toggle("down", after.has(changed));
      this.#onChange(changed, after.has(changed));
    }
  }
}

// Keys go by their place, so the help shows the letters of the player's layout, if the browser tells.
export async function labelKeys() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  for (const key of document.querySelectorAll("[data-code]")) {
    key.textContent = layout?.get(key.dataset.code)?.toUpperCase() ?? key.textContent;
  }
}
