// A few options side by side, on a card.

import { element, uniqueId } from "./dom.js";

export class Choice {
  constructor({ key, label, options }, connection) {
    const name = uniqueId();
    const radios = options.map(([value]) =>
      element("input", { type: "radio", name, value, onchange: () => connection.set(key, value, false) }),
    );
    const labels = options.map(([, words], index) => element("label", {}, radios[index], words));
    this.node = element("div", { class: "bl-choice", role: "radiogroup", "aria-label": label }, ...labels);
    this.update = () => radios.forEach((radio) => (radio.checked = radio.value === connection.values[key]));
  }
}
