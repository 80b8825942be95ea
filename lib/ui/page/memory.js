// Keeps named records in this browser, for all its tabs. Python sends each change; this applies it once,
// and reports the whole record whenever Python's copy differs.

const unstored = {}; // where storage is blocked, as in some embedded frames, a record lasts as long as the tab
const shelves = {};
let blocked = false;

function read(name) {
  let text = null;
  try {
    text = localStorage.getItem(name);
    const stored = JSON.parse(text ?? "{}");
    if (stored?.constructor === Object) return blocked ? (unstored[name] ?? stored) : stored;
  } catch {
    if (text === null) return unstored[name] ?? {};
  }
  write(`${name}-unreadable`, text);
  return {};
}

function write(name, text) {
  try {
    localStorage.setItem(name, text);
  } catch {
    blocked = true;
  }
}

function applied(record, [how, name, value]) {
  if (how === "erase") return {};
  return how === "first" && name in record ? record : { ...record, [name]: value };
}

const spelled = (record) => JSON.stringify(Object.entries(record).sort());

function report(shelf, again) {
  const stored = read(shelf.name);
  if (!again && spelled(stored) === spelled(shelf.known)) return;
  shelf.known = stored;
  shelf.send({ stored, applied: shelf.applied, asked: shelf.asked, serial: (shelf.reports += 1) });
}

for (const event of ["storage", "visibilitychange"]) {
  addEventListener(event, () => Object.values(shelves).forEach((shelf) => shelf.send && report(shelf, false)));
}

export default function render({ data, setTriggerValue }) {
  const { name, session, count, newest, heard, asked } = JSON.parse(new TextDecoder().decode(data));
  if (session !== shelves[name]?.session) shelves[name] = { name, session, applied: 0, known: {}, reports: 0, asked: 0 };
  const shelf = shelves[name];
  const send = (shelf.send = (message) => setTriggerValue("stored", message));
  const changes = count > shelf.applied ? newest.slice(shelf.applied - count) : [];
  if (changes.length) {
    unstored[name] = changes.reduce(applied, read(name));
    write(name, JSON.stringify(unstored[name]));
    Object.assign(shelf, { applied: count, known: changes.reduce(applied, shelf.known) });
  }
  const again = heard < shelf.reports || asked > shelf.asked;
  shelf.asked = asked;
  report(shelf, again);
  return () => shelf.send === send && (shelf.send = null);
}
