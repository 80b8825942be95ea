// The live figure. It shows what Python computed and reports input; it holds no formula and knows no lesson.

import { Announcer } from "./announcer.js";
import { Connection, unpack } from "./connection.js";
import { button, element, mounted, same } from "./dom.js";
import { Panel } from "./panel.js";
import { Points } from "./points.js";
import { Readouts } from "./readouts.js";
import { Slider } from "./slider.js";
import { Handles, Picker } from "./surface.js";

const KINDS = { slider: Slider, points: Points, handles: Handles };
const PAUSE_MS = 450; // time to find the picture, before it moves
const MOTION_MS = 1000;

export class Figure {
  constructor(parent) {
    this.connection = new Connection(() => this.update());
    this.panels = [];
    this.controls = new Map();
    this.readouts = new Readouts();
    this.announcer = new Announcer();
    this.panelRow = element("div", { class: "bl-panels" });
    this.sliderRow = element("div", { class: "bl-sliders" });
    this.toolRow = element("div");
    this.saveRow = element("div", { class: "bl-tools" });
    const saver = element("details", { class: "bl-save" }, element("summary", {}, "Save the figure"), this.saveRow);
    this.loading = element("p", { class: "bl-loading", style: "min-height: var(--plot-height, 60vh)" }, "Loading the figure…");
    setTimeout(() => this.loading?.append(" This is taking long. Check your connection, or reload the page."), 15000);
    this.node = element(
      "div",
      { class: "bl", hidden: "" },
      this.panelRow,
      element("div", { class: "bl-controls" }, this.sliderRow, this.toolRow, this.readouts.list),
      this.readouts.table,
      element("div", { class: "bl-foot" }, this.readouts.caption, saver),
      this.announcer.node,
    );
    this.panelRow.append(this.loading);
    parent.append(this.node);
    this.listeners = new AbortController();
    for (const event of ["pointerdown", "click"]) {
      const leaving = ({ target }) => target.closest(".bl-panels, .bl-controls") || this.letGo(target.closest("button, a"));
      addEventListener(event, leaving, { capture: true, signal: this.listeners.signal });
    }
    // Streamlit restyles the parent when the theme changes.
    this.themeWatcher = new MutationObserver(() => this.restyle());
    this.themeWatcher.observe(parent, { attributes: true });
  }

  // `showWords` puts a card's words in. They don't wait for plotly.js.
  receive(reply, plotly, showWords) {
    if (this.removed) return;
    this.node.hidden = false;
    this.node.dataset.layout = reply.layout;
    const arrived = reply.place !== this.connection.reply?.place;
    if (arrived || !same(reply.controls, this.declared)) this.buildControls(reply.controls);
    if (arrived || reply.motion) this.play(reply.motion);
    this.connection.receive(reply);
    showWords?.();
    this.restyle();
    this.ready ??= plotly().then(() => {
      this.loading.remove();
      this.loading = null;
      this.restyle();
    });
  }

  letGo(pressed) {
    for (const control of this.controls.values()) control[pressed ? "abandon" : "pause"]?.();
    this.connection.flush();
  }

  // Shows a reply's frames in turn, and then its own picture. A touch on a control ends it.
  play(motion) {
    cancelAnimationFrame(this.playing);
    const [start, edits] = [performance.now() + PAUSE_MS, this.connection.edits];
    const frames = matchMedia("(prefers-reduced-motion)").matches ? [] : (motion?.frames ?? []);
    const turn = (now) => {
      const frame = edits === this.connection.edits && frames[Math.floor((Math.max(0, now - start) / MOTION_MS) * frames.length)];
      this.passing = frame ? { frame, pieces: motion.pieces } : null;
      this.node.classList.toggle("bl-moving", Boolean(frame));
      if (frame) this.playing = requestAnimationFrame(tick);
    };
    const tick = (now) => {
      turn(now);
      this.draw();
    };
    turn(0);
  }

  restyle() {
    if (!this.connection.reply || this.loading) return;
    const style = getComputedStyle(this.node);
    const paper = style.getPropertyValue("--st-secondary-background-color");
    const look = { ink: style.color, paper, smallestType: this.connection.reply.layout === "projector" ? 18 : 11 };
    if (same(look, this.look)) return;
    this.look = look;
    this.draw();
  }

  buildControls(declared) {
    this.declared = declared;
    this.removeControls();
    this.controls = new Map(declared.map((control) => [control.key, new KINDS[control.kind](control, this.connection)]));
    const built = [...this.controls.values()];
    this.sliderRow.replaceChildren(...built.flatMap((control) => control.node ?? []));
    this.toolRow.replaceChildren(...built.flatMap((control) => control.tools ?? []));
  }

  removeControls() {
    for (const control of this.controls.values()) {
      control.remove?.();
      (control.picker ?? control).surface?.node.remove();
    }
  }

  update() {
    if (this.removed) return;
    for (const control of this.controls.values()) control.update();
    // Each new picture restarts the wait, so a fit that is following a drag is not dimmed.
    const fresh = this.connection.picture !== this.lastPicture;
    this.lastPicture = this.connection.picture;
    this.node.classList.toggle("bl-behind", !this.connection.exact && !fresh);
    const { held, reply } = this.connection;
    if (!held && this.connection.matches(reply)) this.announcer.tell(reply);
    this.draw();
  }

  // One drawing at a time; whatever is newest when it ends is drawn next.
  async draw() {
    this.outdated = true;
    if (this.drawing || !this.look) return;
    this.drawing = true;
    try {
      await null; // a card's new words go in first, as they decide how much room the plot has
      while (this.outdated && !this.removed) {
        this.outdated = false;
        await this.show(this.passing ?? this.connection.picture);
      }
    } finally {
      this.drawing = false;
    }
  }

  async show({ frame, pieces }) {
    if (frame.panels.length !== this.panels.length) this.buildPanels(frame.panels.length);
    this.node.classList.toggle("bl-tabled", Boolean(pieces[frame.table]));
    this.node.classList.toggle("bl-unpictured", !frame.panels.length);
    this.node.classList.toggle("bl-lone", frame.panels.length === 1);
    this.panelRow.classList.toggle("bl-lead", frame.panels.length > 2 && "scaleanchor" in pieces[frame.panels[0].layout].yaxis);
    this.node.classList.toggle("bl-square", frame.panels.some((panel) => "scaleanchor" in pieces[panel.layout].yaxis));
    this.readouts.show(frame, pieces);
    const described = this.connection.reply.narration.panels;
    frame.panels.forEach((panel, index) => this.panels[index].label(panel, pieces, described[index] ?? panel.title));
    // Another part or data set often comes with other sizes. Learning of them later would mean drawing twice.
    if (this.measuredFor !== this.connection.reply.context) for (const panel of this.panels) panel.measure();
    this.measuredFor = this.connection.reply.context;
    await Promise.all(frame.panels.map((panel, index) => this.panels[index].show(panel, pieces, this.look)));
    frame.panels.forEach((panel, index) => this.attach(this.panels[index], pieces[panel.input]));
  }

  attach(panel, { control: key, targets }) {
    let control = this.controls.get(key);
    if (control instanceof Slider) control = (control.picker ??= new Picker(control)).aim(targets);
    if (panel.surface !== control?.surface) panel.surface?.node.remove();
    panel.surface = control?.surface;
    panel.surface?.cover(panel);
  }

  buildPanels(count) {
    while (this.panels.length > count) this.panels.pop().remove();
    while (this.panels.length < count) {
      this.panels.push(new Panel(() => this.draw()));
      this.panelRow.append(this.panels.at(-1).node);
    }
    const saves = this.panels.flatMap((panel, index) =>
      ["svg", "png"].map((format) => {
        const which = count > 1 ? `panel ${index + 1} ` : "";
        return button(`Save ${which}as ${format.toUpperCase()}`, () => panel.save(format));
      }),
    );
    this.saveRow.replaceChildren(...saves);
  }

  remove() {
    this.removed = true;
    this.removeControls();
    this.connection.stop();
    this.themeWatcher.disconnect();
    for (const panel of this.panels) panel.remove();
    this.listeners.abort();
    cancelAnimationFrame(this.playing);
    this.node.remove();
  }
}

export default mounted(
  (parent) => new Figure(parent),
  (figure, { data, setTriggerValue }, plotly) => {
    figure.connection.send = () => setTriggerValue("request", figure.connection.unanswered);
    figure.inbox = Promise.all([unpack(data), figure.inbox]).then(([reply]) => figure.receive(reply, plotly));
  },
);
