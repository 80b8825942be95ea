// Keeps the learner's record in this browser, for all its tabs. Python sends each change; this applies it once,
// and reports the whole record whenever Python's copy differs.

const NAME = "boundary-lab-results";
let unstored = {}; // where storage is blocked, as in some embedded frames, the record lasts as long as the tab
let tab = {};

function read() {
  let text = null;
  try {
    text = localStorage.getItem(NAME);
    const stored = JSON.parse(text ?? "{}");
    if (stored?.constructor === Object) return tab.blocked ? unstored : stored;
  } catch {
    if (text === null) return unstored;
  }
  write(`${NAME}-unreadable`, text);
  return {};
}

function write(name, text) {
  try {
    localStorage.setItem(name, text);
  } catch {
    tab.blocked = true;
  }
}

function applied(record, [how, name, value]) {
  if (how === "erase") return {};
  return how === "first" && name in record ? record : { ...record, [name]: value };
}

const spelled = (record) => JSON.stringify(Object.entries(record).sort());

function report(again) {
  const stored = read();
  if (!again && spelled(stored) === spelled(tab.known)) return;
  tab.known = stored;
  tab.send({ stored, applied: tab.applied, asked: tab.asked, serial: (tab.reports += 1) });
}

for (const event of ["storage", "visibilitychange"]) addEventListener(event, () => tab.send && report(false));

export default function render({ data, setTriggerValue }) {
  const { session, count, newest, heard, asked } = JSON.parse(new TextDecoder().decode(data));
  if (session !== tab.session) tab = { session, applied: 0, known: {}, reports: 0, asked: 0, blocked: tab.blocked };
  const send = (tab.send = (message) => setTriggerValue("stored", message));
  const changes = count > tab.applied ? newest.slice(tab.applied - count) : [];
  if (changes.length) {
    unstored = changes.reduce(applied, read());
    write(NAME, JSON.stringify(unstored));
    Object.assign(tab, { applied: count, known: changes.reduce(applied, tab.known) });
  }
  const again = heard < tab.reports || asked > tab.asked;
  tab.asked = asked;
  report(again);
  return () => tab.send === send && (tab.send = null);
}
