// A slider, and the buttons that play one.

import { button, element, setText, uniqueId } from "./dom.js";

const STOPS_PER_SECOND = 32;
const SIDEWAYS = 6; // pixels that a finger must travel along the slider before it counts as a drag

export class Slider {
  constructor(control, connection) {
    Object.assign(this, { control, connection });
    const { key, label, stops, step } = control;
    const id = uniqueId();
    const approach = () => connection.want(key);
    let pressed = false;
    // A browser moves the thumb as a finger lands, even if the finger then scrolls the page. So that move waits.
    let landing = null;
    const move = (stop) => {
      this.pause();
      approach();
      connection.set(key, stops[stop], pressed);
    };
    const confirm = () => {
      const stop = landing?.stop;
      landing = null;
      if (stop !== undefined) move(stop);
    };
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
      onpointerdown: ({ pointerType, clientX, clientY }) => {
        pressed = true;
        landing = pointerType === "mouse" ? null : { clientX, clientY };
        approach();
      },
      onpointermove: ({ clientX, clientY }) => {
        if (landing && Math.abs(clientX - landing.clientX) > Math.max(SIDEWAYS, Math.abs(clientY - landing.clientY))) confirm();
      },
      onpointerup: () => {
        confirm();
        letGo();
      },
      onpointercancel: letGo,
      ontouchend: () => (landing = null),
      ontouchcancel: () => (landing = null),
      onblur: letGo,
      oninput: () => {
        const stop = Math.round((this.input.valueAsNumber - range.min) / range.step);
        if (!landing) return move(stop);
        landing.stop = stop;
        return this.update();
      },
    });
    this.text = element("span", { "aria-hidden": "true" });
    this.node = element("div", { class: "bl-slider" }, element("label", { for: id }, label), element("div", {}, this.input, this.text));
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
    this.node.style.setProperty("--at", stop / (stops.length - 1));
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
    this.playButton.classList.add("bl-main");
    return element(
      "div",
      { class: "bl-tools" },
      this.playButton,
      button("Earlier", jump(() => this.stop - 1)),
      button("Later", jump(() => this.stop + 1)),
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

  // Another button was pressed. Where the run happened to be is not the learner's choice, so it must not be saved.
  abandon() {
    if (!this.playing) return;
    this.pause();
    this.connection.forget(this.control.key);
  }

  remove() {
    this.pause();
  }
}
