// The browser's storage, which all its tabs share. A log is one item, and so is each tap that is still to be sent.
// What the browser refuses to store lasts as long as the tab.

const PREFIX = "boundary-lab-";
const TAP = "tap-";

export class Storage {
  constructor(open) {
    this.open = open;
    this.unstored = new Map();
  }

  get blocked() {
    return this.unstored.size > 0;
  }

  names() {
    try {
      const stored = Array.from({ length: this.open().length }, (_, place) => this.open().key(place));
      const ours = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
      return [...new Set([...ours, ...this.unstored.keys()])];
    } catch {
      return [...this.unstored.keys()];
    }
  }

  text(name) {
    try {
      return this.unstored.get(name) ?? this.open().getItem(PREFIX + name);
    } catch {
      return null;
    }
  }

  // Null deletes it.
  put(name, text) {
    this.unstored.delete(name);
    try {
      if (text === null) this.open().removeItem(PREFIX + name);
      else this.open().setItem(PREFIX + name, text);
    } catch {
      if (text !== null) this.unstored.set(name, text);
    }
  }

  read(name) {
    const text = this.text(name);
    try {
      const entries = JSON.parse(text ?? "{}");
      if (entries.constructor === Object) return entries;
    } catch {
      // It is set aside below, where someone can still mend it.
    }
    this.put(`${name}-unreadable`, JSON.stringify({ text }));
    this.put(name, null);
    return {};
  }

  write(name, entries) {
    this.put(name, Object.keys(entries).length ? JSON.stringify(entries) : null);
  }

  // Another write may have made room.
  retry() {
    for (const [name, text] of [...this.unstored]) this.put(name, text);
  }

  taps() {
    return this.names()
      .filter((name) => name.startsWith(TAP))
      .map((name) => this.read(name))
      .filter((tap) => tap.id);
  }

  keepTap(tap) {
    this.write(TAP + tap.id, tap);
  }

  dropTap(id) {
    this.put(TAP + id, null);
  }

  // Deletes each entry whose time is up. An expiry takes its whole log along, and the taps that were for it.
  sweep(now) {
    for (const name of this.names().filter((each) => this.text(each)?.includes('"until":'))) {
      const entries = Object.entries(this.read(name));
      const over = entries.filter(([, event]) => event?.until < now);
      if (over.some(([, event]) => event.kind === "expiry")) this.drop(name);
      else if (over.length) this.write(name, Object.fromEntries(entries.filter((entry) => !over.includes(entry))));
    }
  }

  drop(name) {
    this.put(name, null);
    for (const tap of this.taps()) if (tap.log === name) this.dropTap(tap.id);
  }
}
