// Shows markup that Python wrote. Its links open without a reload.

import { Storage } from "./storage.js";
import { go } from "./streamlit.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 36;
const CONTROLS = "[data-go], [data-act], [popovertarget], .stButton button, form button:not([type=button])";

export const storage = new Storage(() => localStorage);
storage.sweep(Date.now());

// The second half of a double tap was meant for what the first one hit, and something else may lie there now: a button,
// a slider or a plot. So a shield covers the spot for a moment after a finger's tap, and again when its result appears.
const shield = Object.assign(document.createElement("div"), { className: "bl-shield" });
let lastTap = {};
let isFinger = false;
let awaitsResult = false;

function raiseShield() {
  Object.assign(shield.style, { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` });
  if (!shield.isConnected) document.body.append(shield);
  // A phone that was busy drawing hears of a tap late, so two more frames pass first.
  const timer = setTimeout(async () => {
    for (let frame = 0; frame < 2; frame += 1) await new Promise(requestAnimationFrame);
    if (shield.timer === timer) shield.remove();
  }, DOUBLE_TAP_MS);
  shield.timer = timer;
}

export function shieldResult() {
  if (awaitsResult) raiseShield();
  awaitsResult = false;
}

function press({ pointerType, target }) {
  isFinger = pointerType !== "mouse";
  if (target === shield) raiseShield(); // it must still be there when the finger lifts
  else awaitsResult = false;
}

// A mouse counts its own clicks, and a popover lies above the shield.
function ignoreDoubleTap(event) {
  if (!event.detail) return;
  const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < FINGER_PX;
  if (event.target === shield || (near && (isFinger ? shield.isConnected : event.detail === 2))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    const control = event.target.closest(CONTROLS);
    lastTap = control ? event : {};
    awaitsResult = isFinger && Boolean(control) && !control.matches("[popovertarget]");
    if (isFinger && control) raiseShield();
  }
}

function follow(event) {
  const link = event.target.closest("[data-go]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest("[popover]")?.hidePopover();
  link.classList.add("bl-pressed");
  const [from, to] = [location.href, link.dataset.go].map((address) => new URL(address, location.href));
  for (const [name, value] of from.searchParams) if (name.startsWith("embed")) to.searchParams.append(name, value);
  setTimeout(() => link.classList.remove("bl-pressed"), 1500);
  setTimeout(() => go(to)); // a change that the figure is just sending belongs to the place that is being left
}

addEventListener("pointerdown", press, true);
for (const type of ["mousedown", "click"]) addEventListener(type, ignoreDoubleTap, true);
addEventListener("click", follow);

// Changes only what differs, so that news closes no open menu and empties no field.
function update(shown, wanted) {
  const [have, want] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const extra of have.slice(want.length)) extra.remove();
  want.forEach((fresh, place) => {
    const node = have[place];
    if (!node) return shown.append(fresh);
    if (node.isEqualNode(fresh)) return undefined;
    if (!node.tagName || node.tagName !== fresh.tagName || node.id !== fresh.id) return node.replaceWith(fresh);
    for (const name of node.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    return update(node, fresh);
  });
}

export function show(holder, markup, afresh = false) {
  if (afresh) holder.innerHTML = markup;
  else if (holder.markup !== markup) update(holder, Object.assign(document.createElement("div"), { innerHTML: markup }));
  holder.markup = markup;
}

export default function render({ parentElement, data }) {
  const holder = parentElement.querySelector(".bl-markup") ?? parentElement.appendChild(document.createElement("div"));
  holder.className = "bl-markup";
  show(holder, new TextDecoder().decode(data));
}
