// A card's words and buttons around the figure. Python writes the markup; this shows it and reports presses.

import { element } from "./dom.js";

const TYPING_MS = 700; // a pause that is long enough to save a sentence in

// Whether the browser's record has an entry that Python didn't know of. A reply that does is then on its way.
export function isOutdated({ unless, storage }) {
  try {
    return Boolean(unless) && typeof JSON.parse(localStorage.getItem(storage))[unless] === "string";
  } catch {
    return false;
  }
}

export class Card {
  constructor(figure, connection) {
    Object.assign(this, { node: figure.node, connection });
    this.shown = {};
    const slot = (name, attributes) => element("div", { class: `bl-${name}`, ...attributes });
    this.slots = {
      words: slot("words"),
      verdict: slot("verdict", { role: "status" }),
      art: slot("art"),
      answers: slot("answers"),
      onward: slot("onward"),
    };
    const { words, verdict, art, answers, onward } = this.slots;
    this.node.prepend(words, verdict, art);
    this.node.append(answers, onward);
    this.node.addEventListener("click", ({ target }) => {
      const pressed = target.closest("[data-act]");
      if (pressed) {
        pressed.classList.add("bl-pressed");
        connection.act(pressed.dataset.act, pressed.value);
      }
      // A phone's number pad has no minus key.
      const field = target.closest("[data-negate]")?.form.elements.typed;
      if (field) {
        field.value = /^[-−]/.test(field.value) ? field.value.slice(1) : `−${field.value}`;
        field.focus();
      }
    });
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      connection.act("answer", event.target.elements.typed.value);
    });
    this.node.addEventListener("input", ({ target }) => {
      if (!target.matches("textarea")) return;
      clearTimeout(this.typing);
      this.typed = true;
      this.unsent = target;
      this.typing = setTimeout(() => this.save(), TYPING_MS);
    });
    this.node.addEventListener("focusout", () => this.save());
    this.node.addEventListener("click", (event) => this.holdBack(event));
  }

  save() {
    if (this.unsent) this.connection.act("write", this.unsent.value);
    this.unsent = null;
  }

  // A sentence must have reached Python before its card is left.
  holdBack(event) {
    this.save();
    this.leaving = this.typed && this.connection.acts.length ? event.target.closest("[data-go]") : null;
    if (!this.leaving) return;
    event.preventDefault();
    event.stopPropagation();
    this.leaving.classList.add("bl-pressed");
  }

  show(markup) {
    const [focused, arrived] = [document.activeElement, Boolean(this.shown.key) && markup.key !== this.shown.key];
    this.node.dataset.card = markup.key;
    for (const [name, slot] of Object.entries(this.slots)) {
      if (arrived || markup[name] !== this.shown[name]) slot.innerHTML = markup[name];
    }
    this.shown = markup;
    if (arrived) Object.assign(this, { typed: false, unsent: null, leaving: null });
    if ("sentence" in markup && !this.typed) this.node.querySelector("textarea").value = markup.sentence;
    if (!this.connection.acts.length) this.leaving?.click();
    if (!this.connection.acts.length) this.node.querySelector(".bl-pressed[data-act]")?.classList.remove("bl-pressed");
    // What had the focus may be gone now. It goes to whatever is new, so that Tab and a screen reader carry on there.
    const news = arrived ? null : this.node.querySelector(".bl-note");
    if (arrived || !focused.isConnected) (news ?? this.node.querySelector("h1")).focus({ preventScroll: !news });
  }
}
