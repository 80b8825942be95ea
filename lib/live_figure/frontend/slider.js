// A slider, and the buttons that play one.

import { button, element, setText } from "./dom.js";

const STOPS_PER_SECOND = 32;
let made = 0;

export class Slider {
  constructor(control, connection) {
    Object.assign(this, { control, connection });
    const { key, label, stops, step } = control;
    const id = `bl-slider-${(made += 1)}`;
    const approach = () => connection.want(key);
    let pressed = false;
    const letGo = () => {
      pressed = false;
      if (!this.playing) connection.release();
    };
    // Evenly spaced stops are the input's own values; uneven ones are counted from zero.
    const range = step ? { min: stops[0], max: stops.at(-1), step } : { min: 0, max: stops.length - 1, step: 1 };
    this.position = (stop) => (step ? stops[stop] : stop);
    this.input = element("input", {
      id,
      type: "range",
      ...range,
      onfocus: approach,
      onpointerenter: (event) => event.buttons === 0 && !connection.held && approach(),
      onpointerdown: () => {
        pressed = true;
        approach();
      },
      onpointerup: letGo,
      onpointercancel: letGo,
      onblur: letGo,
      oninput: () => {
        const stop = Math.round((this.input.valueAsNumber - range.min) / range.step);
        this.pause();
        approach();
        connection.set(key, stops[stop], pressed);
      },
    });
    this.text = element("span", { "aria-hidden": "true" });
    this.node = element("div", { class: "bl-slider" }, element("label", { for: id }, label), this.text, this.input);
    if (control.playable) this.tools = this.playButtons();
  }

  get stop() {
    const value = this.connection.values[this.control.key];
    const distances = this.control.stops.map((stop) => Math.abs(stop - value));
    return distances.indexOf(Math.min(...distances));
  }

  update() {
    const { key, stops, texts } = this.control;
    const stop = this.stop;
    const text = stops[stop] === this.connection.values[key] ? texts[stop] : this.connection.reply.texts[key];
    if (this.input.valueAsNumber !== this.position(stop)) this.input.value = this.position(stop);
    this.input.setAttribute("aria-valuetext", text);
    setText(this.text, text);
  }

  goTo(stop, held = false) {
    const { key, stops } = this.control;
    this.connection.want(key);
    this.connection.set(key, stops[Math.max(0, Math.min(stop, stops.length - 1))], held);
  }

  playButtons() {
    const jump = (to) => () => {
      this.pause();
      this.goTo(to());
    };
    this.playButton = button("Play", () => (this.playing ? this.pause() : this.play()));
    return element(
      "div",
      { class: "bl-tools" },
      this.playButton,
      button("Back", jump(() => this.stop - 1)),
      button("Forward", jump(() => this.stop + 1)),
      button("Restart", jump(() => 0)),
    );
  }

  play() {
    const last = this.control.stops.length - 1;
    this.goTo(this.stop === last ? 0 : this.stop, true);
    setText(this.playButton, "Pause");
    let due = 0;
    const tick = (now) => {
      if (this.stop === last) return this.pause();
      // It waits for a frame that has not arrived, so that no part of the run is skipped.
      if (this.connection.exact && now >= due - 4) {
        due = Math.max(due, now - 1000 / STOPS_PER_SECOND) + 1000 / STOPS_PER_SECOND;
        this.goTo(this.stop + 1, true);
      }
      this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    setText(this.playButton, "Play");
    this.connection.release();
  }

  remove() {
    this.pause();
  }
}
