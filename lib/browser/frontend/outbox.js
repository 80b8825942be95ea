// The one way from a tap to Python. lib/browser/browser.py is the other end.
// A tap is stored before it is sent, and sent until Python says that it is done.

const PATIENCE_MS = 2500; // then a post is taken as lost
const MOST_PATIENCE_MS = 10_000;
const BYTES_A_MS = 50; // of a slow line, to allow a large post its time
const MOST_POST_BYTES = 4_000_000;

const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
const spelled = (entry) => JSON.stringify(entry ?? null);

export class Outbox {
  // `tab` can send(post), save(name, base64), go(address), rerun() the whole page, and hear that something has changed().
  constructor(storage, tab) {
    Object.assign(this, { storage, tab, mail: null, clock: 0, serial: 0, losses: 0 });
    this.passing = new Map(); // taps that are for no log, and end with the tab
    this.files = new Map(); // those that Python holds, in case it forgets them
    this.begin();
  }

  begin() {
    this.known = {}; // what Python's session has of each log
    this.applied = 0;
    this.post = null; // the last one sent
    this.waiting = false; // for its answer
  }

  // With `replaces`, it takes the place of an unsent tap of its kind, as each letter of a sentence does.
  add(tap, { replaces = false, delay = 0 } = {}) {
    const times = tap.log ? Object.values(this.storage.read(tap.log)).map((event) => event?.at ?? 0) : [];
    const earlier = this.taps();
    this.clock = Math.max(Date.now(), 1 + Math.max(this.clock, ...times, ...earlier.map(({ at }) => at)));
    const made = { ...tap, id: newId(), at: this.clock };
    if (made.log) this.storage.keepTap(made);
    else this.passing.set(made.id, made);
    const isReplaced = (other) => replaces && ["log", "kind", "about", "take"].every((key) => other[key] === made[key]);
    for (const { id } of earlier.filter(isReplaced)) this.remove(id);
    clearTimeout(this.soon);
    this.soon = setTimeout(() => this.flush(), delay);
  }

  remove(id) {
    this.passing.delete(id);
    this.storage.dropTap(id);
  }

  // Those that this page can deal with, the oldest first.
  taps() {
    const stored = this.storage.taps().filter(({ log }) => log in (this.mail?.logs ?? {}));
    return [...stored, ...this.passing.values()].sort((one, other) => one.at - other.at);
  }

  changes(name) {
    const [stored, known] = [this.storage.read(name), this.known[name] ?? {}];
    const keys = Object.keys({ ...stored, ...known }).filter((key) => spelled(stored[key]) !== spelled(known[key]));
    return Object.fromEntries(keys.map((key) => [key, stored[key] ?? null]));
  }

  // Whether the page was drawn without a log that has something in it. A better one is then on its way.
  get isPremature() {
    return Object.entries(this.mail.logs).some(([name, loaded]) => !loaded && Object.keys(this.changes(name)).length);
  }

  receive(mail) {
    if (mail.session !== this.mail?.session) {
      this.begin();
      this.passing = new Map([...this.files, ...this.passing]);
    }
    this.mail = mail;
    if (this.waiting && mail.serial === this.post.serial) {
      Object.assign(this, { waiting: false, losses: 0 });
      for (const [name, changes] of Object.entries(this.post.logs)) this.known[name] = { ...this.known[name], ...changes };
    }
    this.deliver(mail.deliveries.filter(({ number }) => number > this.applied));
    const held = new Map([...this.files, ...this.passing]);
    for (const id of mail.done) this.remove(id);
    this.files = new Map([...held].filter(([id]) => mail.files?.includes(id)));
    this.flush(mail.confirm && !this.waiting);
    this.tab.changed();
  }

  deliver(deliveries) {
    const logs = {};
    for (const { number, file, content, address, log, key, event } of deliveries) {
      this.applied = number;
      if (file) this.tab.save(file, content);
      else if (address) queueMicrotask(() => this.tab.go(address)); // after the logs are written
      else if (!key) {
        this.storage.drop(log);
        [logs[log], this.known[log]] = [{}, {}];
      } else {
        const entries = (logs[log] ??= this.storage.read(log));
        (this.known[log] ??= {})[key] = event;
        if (!event) delete entries[key];
        else if (!(entries[key]?.at > event.at)) entries[key] = event; // another tab may have written a later one
      }
    }
    for (const [name, entries] of Object.entries(logs)) this.storage.write(name, entries);
    if (deliveries.length) this.storage.retry();
  }

  // Sends a post if there is something new, or with `anyway`. Gives whether it did.
  flush(anyway = false) {
    if (!this.mail) return false;
    let bytes = 0;
    const taps = this.taps().filter((tap, place) => (bytes += tap.value?.length ?? 0) < MOST_POST_BYTES || !place);
    const hasNewTaps = taps.some(({ id }) => !this.post?.taps.some((sent) => sent.id === id));
    if (this.waiting && !hasNewTaps && !anyway) return false;
    const logs = Object.fromEntries(Object.keys(this.mail.logs).map((name) => [name, this.changes(name)]));
    const hasNews = Object.values(logs).some((changes) => Object.keys(changes).length) || this.storage.blocked !== this.mail.blocked;
    if (!hasNewTaps && !hasNews && !anyway) return false;
    const { applied, storage, mail } = this;
    this.post = { session: mail.session, serial: (this.serial += 1), applied, logs, taps, blocked: storage.blocked };
    this.waiting = true;
    this.tab.send(this.post);
    clearTimeout(this.timer);
    const patience = Math.min(PATIENCE_MS * 2 ** this.losses, MOST_PATIENCE_MS) + JSON.stringify(this.post).length / BYTES_A_MS;
    this.timer = setTimeout(() => this.repeat(), patience);
    return true;
  }

  repeat() {
    if (this.waiting) this.losses += 1;
    // A server that has forgotten this page ignores its posts until the whole page runs again.
    if (this.waiting && this.losses % 2 === 0) this.tab.rerun();
    if (this.waiting || this.taps().length) this.flush(true);
    this.tab.changed();
  }
}
