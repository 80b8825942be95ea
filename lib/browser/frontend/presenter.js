// The presenter's keys, its full screen and its clock. Each key presses the button that Python marked for it.

const KEYS = { ArrowRight: "forward", ArrowDown: "forward", PageDown: "forward", " ": "forward", ArrowLeft: "back", ArrowUp: "back", PageUp: "back" };
const MINUTE = 60_000;
const bar = () => document.querySelector(".bl-presenting");

function press(event) {
  if (!bar() || event.ctrlKey || event.metaKey || event.altKey) return;
  // A control that was reached with Tab keeps its own keys. A clicker's always turn the slide.
  const own = event.key === " " ? "input, button, summary" : ".bl-panels, .bl-controls, input";
  if (!event.key.startsWith("Page") && event.target.closest(own)) return;
  const button = [...document.querySelectorAll("[data-key]")].findLast(({ dataset }) => dataset.key === (KEYS[event.key] ?? event.key.toLowerCase()));
  if (!button && !(event.key in KEYS)) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  if (event.key in KEYS) document.querySelector(":popover-open")?.hidePopover();
  button?.click();
}

// Whatever the mouse has used gives the arrows back.
function release() {
  if (bar()) setTimeout(() => document.activeElement.matches("[type=range], [type=radio], button, .bl-panels *") && document.activeElement.blur());
}

// The start is kept with this tab's storage, so that a reload doesn't stop the clock.
const starts = (() => {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
})();
const spelled = (minutes) => `${Math.floor(minutes / 60)}:${String(Math.floor(minutes % 60)).padStart(2, "0")}`;
const nameOf = (clock) => `boundary-lab-clock-${clock.dataset.plan}`;
const setOnTime = (clock) => (starts[nameOf(clock)] = Date.now() - clock.dataset.begins * MINUTE);

function tick() {
  const clock = bar()?.querySelector(".bl-clock");
  if (!clock || (!starts[nameOf(clock)] && clock.dataset.kind === "title")) return;
  if (!starts[nameOf(clock)]) setOnTime(clock);
  const { begins, ends, total } = clock.dataset;
  const now = (Date.now() - starts[nameOf(clock)]) / MINUTE;
  const [behind, ahead] = [Math.floor(now - ends), Math.floor(begins - now)];
  const pace = behind > 0 ? `${behind} min behind` : ahead > 0 ? `${ahead} min ahead` : "on time";
  const words = `${spelled(now)} of ${spelled(total)} · ${pace}`;
  if (clock.textContent !== words) clock.textContent = words;
}

function click({ target }) {
  if (!bar()) return;
  const clock = bar().querySelector(".bl-clock");
  if (target === clock) setOnTime(clock);
  tick();
  const leaving = target.closest("[data-exit]");
  if (leaving) {
    delete starts[nameOf(clock)];
    clock.dataset.kind = "title";
  }
  if (!leaving && !target.closest("[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else if (!leaving) document.documentElement.requestFullscreen?.();
}

let listening = false;

// After each change of the page.
export function present() {
  if (bar() && !listening) {
    listening = true;
    addEventListener("keydown", press, true);
    addEventListener("pointerup", release, true);
    addEventListener("click", click);
    setInterval(tick, 1000);
  }
  tick();
}
