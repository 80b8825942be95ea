// A card's words and buttons, in their slots around the figure.

import { element } from "../../live_figure/frontend/dom.js";
import { cameByLink } from "./streamlit.js";

const SLOTS = ["words", "verdict", "art", "answers", "onward"];
const drafts = new Map(); // numbers that were typed and not sent, by card

export class Card {
  constructor(node) {
    Object.assign(this, { node, shown: {}, typed: false });
    this.slots = Object.fromEntries(SLOTS.map((name) => [name, element("div", { class: `bl-${name}` })]));
    const { words, verdict, art, answers, onward } = this.slots;
    verdict.setAttribute("role", "status");
    node.prepend(words, verdict, art);
    node.append(answers, onward);
    node.addEventListener("click", ({ target }) => {
      // A phone's number pad has no minus, slash or brackets. Its keyboard changes only as a field gains the focus.
      const button = target.closest(".bl-signs");
      if (!button) return;
      const [fields, wanted] = [this.fields, button.getAttribute("aria-pressed") === "false"];
      button.setAttribute("aria-pressed", wanted);
      for (const field of fields) field.inputMode = wanted ? "text" : "decimal";
      const next = fields.find(({ value }) => !value) ?? fields[0];
      next.blur();
      next.focus();
    });
    node.addEventListener("input", ({ target }) => {
      this.typed = true;
      if (target.name === "typed") drafts.set(this.shown.key, this.fields.map(({ value }) => value));
    });
    node.addEventListener("submit", () => drafts.delete(this.shown.key));
  }

  get fields() {
    return [...this.node.querySelectorAll("[name=typed]")];
  }

  // On a test, a number that was typed is saved whenever the question leaves the screen.
  saveDraft() {
    if (drafts.get(this.shown.key)?.every(Boolean)) this.node.querySelector("[data-saves]")?.requestSubmit();
  }

  show(markup) {
    const [focused, arrived] = [document.activeElement, this.shown.key ? markup.key !== this.shown.key : cameByLink];
    this.node.dataset.card = markup.key;
    for (const [name, slot] of Object.entries(this.slots)) {
      if (arrived || markup[name] !== this.shown[name]) slot.innerHTML = markup[name];
    }
    this.shown = markup;
    if (arrived) this.typed = false;
    const sentence = this.node.querySelector("textarea");
    if (sentence && !this.typed) sentence.value = markup.sentence;
    this.fields.forEach((field, place) => (field.value = drafts.get(markup.key)?.[place] ?? field.value));
    // What had the focus may be gone now. It goes to whatever is new, so that Tab and a screen reader carry on there.
    const news = arrived ? null : this.node.querySelector(".bl-note");
    if (arrived || !focused.isConnected) (news ?? this.node.querySelector("h1")).focus({ preventScroll: !news });
  }
}
