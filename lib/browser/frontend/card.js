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
      const [field, wanted] = [button.form.elements.typed, button.getAttribute("aria-pressed") === "false"];
      button.setAttribute("aria-pressed", wanted);
      field.blur();
      field.inputMode = wanted ? "text" : "decimal";
      field.focus();
    });
    node.addEventListener("input", ({ target }) => {
      this.typed = true;
      if (target.name === "typed") drafts.set(this.shown.key, target.value);
    });
    node.addEventListener("submit", () => drafts.delete(this.shown.key));
  }

  show(markup) {
    const [focused, arrived] = [document.activeElement, this.shown.key ? markup.key !== this.shown.key : cameByLink];
    this.node.dataset.card = markup.key;
    for (const [name, slot] of Object.entries(this.slots)) {
      if (arrived || markup[name] !== this.shown[name]) slot.innerHTML = markup[name];
    }
    this.shown = markup;
    if (arrived) this.typed = false;
    const [sentence, number] = ["textarea", "[name=typed]"].map((which) => this.node.querySelector(which));
    if (sentence && !this.typed) sentence.value = markup.sentence;
    if (number && !number.value) number.value = drafts.get(markup.key) ?? "";
    // What had the focus may be gone now. It goes to whatever is new, so that Tab and a screen reader carry on there.
    const news = arrived ? null : this.node.querySelector(".bl-note");
    if (arrived || !focused.isConnected) (news ?? this.node.querySelector("h1")).focus({ preventScroll: !news });
  }
}
