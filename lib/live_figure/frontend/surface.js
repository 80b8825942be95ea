// The sheet over a panel that reports clicks, drags and arrow keys, as shares of the panel's width and height.

import { element } from "./dom.js";
import { plotArea } from "./internals.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const within = (share) => Math.min(1, Math.max(0, share));

export class Surface {
  constructor(onClick) {
    this.node = element("div", {
      class: "bl-surface",
      role: "application", // or a screen reader would keep the arrow keys for itself
      "aria-label": "Handles on the plot",
      onclick: (event) => event.target === this.node && onClick?.(this.placeOf(event)),
    });
  }

  cover(panel) {
    if (this.node.parentNode !== panel.stage) panel.stage.append(this.node);
    const area = plotArea(panel.plot);
    for (const [side, pixels] of Object.entries(area)) this.node.style[side] = `${pixels}px`;
    [this.width, this.height] = [area.width, area.height];
  }

  placeOf({ clientX, clientY }) {
    const box = this.node.getBoundingClientRect();
    return [within((clientX - box.left) / box.width), within((box.bottom - clientY) / box.height)];
  }

  apart([x, y], [across, up]) {
    return Math.hypot((x - across) * this.width, (y - up) * this.height);
  }

  nearest(places, to) {
    const distances = places.map((place) => this.apart(place, to));
    return distances.indexOf(Math.min(...distances));
  }

  // A handle for the pointer and the keyboard. `at` gives its present place, and a release says where a mere tap fell.
  grip({ at, onGrab, onMove, onRelease, onArrow }) {
    let grabbed = null;
    const letGo = (event) => {
      if (grabbed) onRelease(event.type === "pointerup" && !grabbed.moving && grabbed.from);
      grabbed = null;
    };
    let holding = false; // a key that is held down counts as a drag
    const stopHolding = () => {
      holding = false;
      onRelease();
    };
    const grip = element("button", {
      type: "button",
      class: "bl-grip",
      onpointerdown: (event) => {
        grip.setPointerCapture(event.pointerId);
        onGrab?.(this.placeOf(event));
        grabbed = { event, from: this.placeOf(event), start: at() };
      },
      onpointermove: (event) => {
        if (!grabbed) return;
        // A click that trembles is still a click.
        grabbed.moving ||= Math.hypot(event.clientX - grabbed.event.clientX, event.clientY - grabbed.event.clientY) > 3;
        const { from, start, moving } = grabbed;
        if (moving) onMove(this.placeOf(event).map((share, axis) => within(start[axis] + share - from[axis])), true);
      },
      onpointerup: letGo,
      onpointercancel: letGo,
      onkeydown: (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        holding = event.repeat;
        if (onArrow) return onArrow(ARROWS[event.key], event.shiftKey, holding);
        const stride = event.shiftKey ? 0.05 : 0.01;
        onMove(at().map((share, axis) => within(share + stride * ARROWS[event.key][axis])), holding);
      },
      onkeyup: () => holding && stopHolding(),
      onblur: () => holding && stopHolding(),
    });
    this.node.append(grip);
    return grip;
  }
}

export function place(grip, [across, up]) {
  Object.assign(grip.style, { left: `${100 * across}%`, top: `${100 * (1 - up)}%` });
}

// Places to drag: a probe has one, which can also be clicked to, and a line has two.
export class Handles {
  constructor({ key, label }, connection) {
    Object.assign(this, { key, label, connection });
  }

  get places() {
    const shares = this.connection.values[this.key];
    return shares.flatMap((share, index) => (index % 2 ? [] : [[share, shares[index + 1]]]));
  }

  move(index, to, held) {
    const places = this.places.with(index, to.map((share) => Number(share.toFixed(3))));
    if (new Set(places.map(String)).size === places.length) this.connection.set(this.key, places.flat(), held);
  }

  build(count) {
    this.surface = new Surface(count === 1 ? (to) => this.move(0, to, false) : null);
    this.surface.node.style.cursor = count === 1 ? "" : "default";
    this.tie = this.surface.node.appendChild(element("span", { class: "bl-tie", "aria-hidden": "true" }));
    return Array.from({ length: count }, (_, index) => {
      const grip = this.surface.grip({
        at: () => this.places[index],
        onMove: (to, held) => this.move(index, to, held),
        onRelease: () => this.connection.release(),
      });
      grip.classList.add("bl-handle");
      // Only on arrival: a description that changed with each move would be spoken over the announcer.
      grip.addEventListener("focus", () => grip.setAttribute("aria-description", this.connection.reply.narration.positions[this.key].join(" ")));
      grip.setAttribute("aria-label", `${this.label}${count > 1 ? `, handle ${index + 1}` : ""}. Arrow keys move it, and faster with Shift.`);
      return grip;
    });
  }

  update() {
    this.grips ??= this.build(this.places.length);
    this.places.forEach((at, index) => place(this.grips[index], at));
    // The line comes from Python. Until it has caught up, a stroke between the handles follows the hand.
    this.tie.hidden = this.connection.exact;
    const corners = this.places.map(([across, up]) => `${across},${1 - up}`).join(" ");
    this.tie.innerHTML = `<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polyline points="${corners}"/></svg>`;
  }
}

// A handle on the plot for a slider. Dragging it or clicking sets the slider to the nearest target's stop.
export class Picker {
  constructor(slider) {
    const go = (to, held) => slider.goTo(this.surface.nearest(this.targets, to), held);
    this.slider = slider;
    this.surface = new Surface((to) => go(to, false));
    this.surface.node.style.cursor = "pointer";
    this.grip = this.surface.grip({
      at: () => this.targets[slider.stop],
      onMove: go,
      onArrow: ([across, up], far, held) => slider.goTo(slider.stop + (across + up) * (far ? 5 : 1), held),
      onRelease: () => slider.connection.release(),
    });
    this.grip.classList.add("bl-handle");
    this.grip.setAttribute("aria-label", `${slider.control.label}, on the plot. Arrow keys move it.`);
  }

  aim(targets) {
    this.targets = targets;
    place(this.grip, targets[this.slider.stop]);
    return this;
  }
}
