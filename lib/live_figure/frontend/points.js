// Editing the data by hand. The point moves here at once; the fit follows from Python.

import { button, element, same, setText, swatch, uniqueId } from "./dom.js";
import { Surface, place } from "./surface.js";

const MOST_UNDOS = 100;
const HELP = "Click or tap to add a point; drag to move one. Keys: arrows move, Delete removes, Page Down picks the next.";
const ON_THE_POINT = 7; // pixels: a tap further off than this adds a point, though a drag from there moves one

export class Points {
  constructor(control, connection) {
    Object.assign(this, { control, connection, label: 0, chosen: -1, history: [], grips: [], dragging: false });
    this.surface = new Surface((to) => this.add(to));
    const name = uniqueId();
    const classes = control.classes.map(({ name: words, paint }, label) => {
      const radio = element("input", { type: "radio", name, onchange: () => (this.label = label) });
      radio.checked = label === 0;
      return element("label", {}, radio, swatch(paint), words);
    });
    this.removeButton = button("Remove point", () => this.removeChosen());
    this.undoButton = button("Undo", () => this.undo());
    this.help = element("span", { class: "bl-help", role: "status" });
    this.tools = element(
      "div",
      { class: "bl-tools" },
      element("span", { role: "radiogroup", "aria-label": "Class of new points", class: "bl-tools" }, "New points:", ...classes),
      button("Add point", () => this.add([0.5, 0.5])),
      this.removeButton,
      this.undoButton,
      element(
        "span",
        { class: "bl-tools bl-spare" },
        button("Remove all", () => this.change([])),
        button("Reset points", () => this.change(control.initial)),
      ),
      this.help,
    );
  }

  get points() {
    return this.connection.values[this.control.key];
  }

  placeOf(point) {
    return [this.control.x, this.control.y].map(([low, high], axis) => (point[axis] - low) / (high - low));
  }

  pointAt(shares, label) {
    const { x, y, flat } = this.control;
    const [across, up] = [x, y].map(([low, high], axis) => Number((low + shares[axis] * (high - low)).toFixed(2)));
    return [across, flat ? label : up, label];
  }

  change(points, held = false) {
    this.connection.want(this.control.key);
    this.connection.set(this.control.key, points, held);
  }

  add(shares) {
    if (this.points.length >= this.control.most) return;
    this.change([...this.points, this.pointAt(shares, this.label)]);
    this.choose(this.points.length - 1);
  }

  removeChosen() {
    if (this.chosen < 0) return;
    const next = Math.min(this.chosen, this.points.length - 2);
    this.change(this.points.filter((_, index) => index !== this.chosen));
    this.choose(next);
  }

  undo() {
    if (!this.history.length) return;
    this.settled = this.history.pop();
    this.change(this.settled);
  }

  choose(index) {
    this.chosen = index;
    this.update();
    (this.grips[index] ?? this.undoButton).focus({ preventScroll: true });
  }

  addGrip() {
    const index = this.grips.length;
    const grip = this.surface.grip({
      at: () => this.placeOf(this.points[this.chosen]),
      // Handles overlap where points are close, so the nearest point is taken, not the topmost handle.
      onGrab: (shares) => {
        this.dragging = true;
        this.choose(this.surface.nearest(this.points.map((point) => this.placeOf(point)), shares));
      },
      onMove: (shares, held) => {
        this.change(this.points.with(this.chosen, this.pointAt(shares, this.points[this.chosen][2])), held);
      },
      onRelease: (tapped) => {
        this.dragging = false;
        this.connection.release();
        if (tapped && this.surface.apart(tapped, this.placeOf(this.points[this.chosen])) > ON_THE_POINT) this.add(tapped);
        this.update();
      },
    });
    grip.addEventListener("mousedown", (event) => event.preventDefault());
    grip.addEventListener("focus", () => this.chosen === index || this.choose(index));
    grip.addEventListener("keydown", (event) => {
      const turn = { PageDown: 1, PageUp: this.grips.length - 1 }[event.key];
      if (turn !== undefined) this.choose((index + turn) % this.grips.length);
      else if (["Delete", "Backspace"].includes(event.key)) this.removeChosen();
      else return;
      event.preventDefault();
    });
    this.grips.push(grip);
  }

  update() {
    const { points, control } = this;
    // Whatever changed the points, a preset too, can be undone.
    if (!this.dragging && !same(points, this.settled)) {
      if (this.settled) this.history = [...this.history, this.settled].slice(-MOST_UNDOS);
      this.settled = points;
    }
    if (this.chosen >= points.length) this.chosen = -1;
    while (this.grips.length < points.length) this.addGrip();
    while (this.grips.length > points.length) this.grips.pop().remove();
    this.grips.forEach((grip, index) => {
      const chosen = index === this.chosen;
      grip.tabIndex = index === Math.max(this.chosen, 0) ? 0 : -1;
      grip.classList.toggle("bl-chosen", chosen);
      grip.classList.toggle("bl-held", chosen && !this.connection.exact);
      if (same(grip.point, points[index])) return;
      const [across, up, label] = (grip.point = points[index]);
      const { name, paint } = control.classes[label];
      place(grip, this.placeOf(grip.point));
      grip.replaceChildren(swatch(paint));
      grip.setAttribute("aria-label", `Point ${index + 1}, ${name}, at ${control.flat ? across : `${across}, ${up}`}`);
    });
    this.removeButton.setAttribute("aria-disabled", this.chosen < 0);
    this.undoButton.setAttribute("aria-disabled", !this.history.length);
    const full = points.length >= control.most;
    setText(this.help, full ? `A link holds at most ${control.most} points. Remove one to add another.` : HELP);
  }
}
