// The sheet over a panel that reports clicks, drags and arrow keys, as shares of the panel's width and height.

import { element } from "./dom.js";
import { plotArea } from "./internals.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const within = (share) => Math.min(1, Math.max(0, share));

export class Surface {
  constructor(onClick) {
    this.node = element("div", {
      class: "bl-surface",
      onclick: (event) => event.target === this.node && onClick(this.placeOf(event)),
    });
  }

  cover(panel) {
    if (this.node.parentNode !== panel.stage) panel.stage.append(this.node);
    for (const [side, pixels] of Object.entries(plotArea(panel.plot))) this.node.style[side] = `${pixels}px`;
  }

  placeOf({ clientX, clientY }) {
    const box = this.node.getBoundingClientRect();
    return [within((clientX - box.left) / box.width), within((box.bottom - clientY) / box.height)];
  }

  nearest(places, [across, up]) {
    const { offsetWidth: width, offsetHeight: height } = this.node;
    const distances = places.map(([x, y]) => Math.hypot((x - across) * width, (y - up) * height));
    return distances.indexOf(Math.min(...distances));
  }

  // A handle for the pointer and the keyboard. `at` gives its present place.
  grip({ at, onGrab, onMove, onRelease }) {
    let grabbed = null;
    const letGo = () => {
      if (grabbed) onRelease();
      grabbed = null;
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
        const stride = event.shiftKey ? 0.05 : 0.01;
        onMove(at().map((share, axis) => within(share + stride * ARROWS[event.key][axis])), false);
      },
    });
    this.node.append(grip);
    return grip;
  }
}

export function place(grip, [across, up]) {
  Object.assign(grip.style, { left: `${100 * across}%`, top: `${100 * (1 - up)}%` });
}

// One place to drag, or to click to.
export class Probe {
  constructor({ key, label }, connection) {
    const move = (to, held) => connection.set(key, to.map((share) => Number(share.toFixed(3))), held);
    this.surface = new Surface((to) => move(to, false));
    const grip = this.surface.grip({ at: () => connection.values[key], onMove: move, onRelease: () => connection.release() });
    grip.classList.add("bl-probe", "bl-chosen");
    grip.setAttribute("aria-label", `${label}. Arrow keys move it.`);
    this.update = () => place(grip, connection.values[key]);
  }
}

// Clicking near one of a panel's targets sets a slider to that target's stop.
export class Picker {
  constructor(slider) {
    this.targets = [];
    this.surface = new Surface((to) => slider.goTo(this.surface.nearest(this.targets, to)));
    this.surface.node.style.cursor = "pointer";
  }
}
