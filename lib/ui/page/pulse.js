// Asks Python for news of a live class, and passes on the teacher's buttons. It keeps quiet while a hand is at work,
// so that no news can interrupt a drag or a sentence.

const AFTER_TOUCH_MS = 350; // time for what the hand did to reach Python
const AFTER_KEY_MS = 8000;
const LONGEST_TOUCH_MS = 20_000; // in case its end was never reported
const PATIENCE_MS = 4000;
const HIDDEN_MS = 10_000;

const pulse = { serial: Date.now(), orders: [], sent: null, last: 0, quietUntil: 0, every: 1000, send: null };
const drafts = new Map(); // numbers that were typed and not sent, by card
const cardOf = (field) => field.closest("[data-card]")?.dataset.card;
const hush = (milliseconds) => (pulse.quietUntil = Date.now() + milliseconds);

function beat() {
  const now = Date.now();
  const due = now >= pulse.quietUntil && now - pulse.last >= (document.hidden ? HIDDEN_MS : pulse.every);
  if (!pulse.send || (pulse.sent && now - pulse.last < PATIENCE_MS) || !(due || pulse.orders.length)) return;
  pulse.sent = { serial: (pulse.serial += 1), orders: [...pulse.orders] };
  pulse.last = now;
  pulse.send(pulse.sent);
}

function press({ target }) {
  const button = target.closest("[data-tell]");
  if (!button) return;
  button.classList.add("bl-pressed");
  setTimeout(() => button.classList.remove("bl-pressed"), 600);
  pulse.orders.push([(pulse.serial += 1), button.dataset.tell, button.value]);
  beat();
}

function type({ target }) {
  if (!target.matches("textarea, [name=typed]")) return;
  hush(AFTER_KEY_MS);
  if (target.name === "typed") drafts.set(cardOf(target), target.value);
}

function submit({ target }) {
  drafts.delete(cardOf(target));
  hush(AFTER_TOUCH_MS);
}

function restoreDraft() {
  const field = document.querySelector("[name=typed]");
  if (field && !field.value) field.value = drafts.get(cardOf(field)) ?? "";
}

addEventListener("pointerdown", () => hush(LONGEST_TOUCH_MS), true);
addEventListener("pointermove", ({ buttons }) => buttons && hush(LONGEST_TOUCH_MS), true);
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => hush(AFTER_TOUCH_MS), true);
addEventListener("click", press);
addEventListener("input", type, true);
addEventListener("submit", submit, true);
setInterval(() => {
  beat();
  restoreDraft();
}, 100);

export default function render({ data, setTriggerValue }) {
  const { heard, every } = JSON.parse(new TextDecoder().decode(data));
  const send = (message) => setTriggerValue("beat", message);
  Object.assign(pulse, { send, every });
  if (heard === pulse.sent?.serial) {
    pulse.orders.splice(0, pulse.sent.orders.length);
    pulse.sent = null;
  }
  return () => pulse.send === send && (pulse.send = null);
}
