import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { Outbox } from "../../lib/browser/frontend/outbox.js";
import { Storage } from "../../lib/browser/frontend/storage.js";

let items, room;
const local = {
  get length() {
    return items.size;
  },
  key: (place) => [...items.keys()][place],
  getItem: (key) => items.get(key) ?? null,
  removeItem: (key) => items.delete(key),
  setItem(key, text) {
    if (text.length > room) throw new Error("full");
    items.set(key, text);
  },
};
const stored = (name) => JSON.parse(items.get(`boundary-lab-${name}`) ?? "null");
const ANSWER = { log: "results", kind: "answer", about: "a/b", value: "up" };

function openTab(open = () => local) {
  const tab = { posts: [], saved: [], reruns: 0 };
  tab.outbox = new Outbox(new Storage(open), {
    send: (post) => tab.posts.push(post),
    save: (name) => tab.saved.push(name),
    go: (address) => tab.saved.push([address, stored("results")]),
    rerun: () => (tab.reruns += 1),
    changed() {},
  });
  tab.hear = (mail = {}) => {
    const serial = tab.posts.at(-1)?.serial ?? 0;
    tab.outbox.receive({ session: "one", serial, logs: { results: true }, done: [], deliveries: [], blocked: false, ...mail });
  };
  tab.tap = (...given) => {
    tab.outbox.add(...given);
    mock.timers.tick(0);
  };
  return tab;
}

beforeEach(() => {
  [items, room] = [new Map(), Infinity];
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout"] });
});

test("a first visit with nothing stored sends nothing", () => {
  const tab = openTab();
  tab.hear({ logs: { results: false } });
  assert.deepEqual([tab.posts, tab.outbox.isPremature], [[], false]);
});

test("a tap is stored before it is sent, and sent until it is done", () => {
  const tab = openTab();
  tab.hear();
  tab.outbox.add(ANSWER);
  assert.deepEqual([items.size, tab.posts.length], [1, 0]);
  for (const wait of [0, 3000, 6000]) mock.timers.tick(wait);
  assert.deepEqual([tab.posts.length, tab.reruns], [3, 1]);
  const { id } = tab.posts[0].taps[0];
  tab.hear(); // heard, but not yet safe
  mock.timers.tick(11_000);
  assert.deepEqual(tab.posts.map(({ taps }) => taps.map((tap) => tap.id)), Array(4).fill([id]));
  tab.hear({ done: [id] });
  mock.timers.tick(60_000);
  assert.deepEqual([items.size, tab.posts.length], [0, 4]);
});

test("a tap outlasts its tab, and waits for a page that reads its log", () => {
  const closed = openTab();
  closed.hear();
  closed.tap({ ...ANSWER, log: "class" });
  closed.tap({ kind: "replay" });
  const tab = openTab();
  tab.hear();
  assert.equal(tab.posts.length, 0);
  tab.hear({ logs: { class: false } });
  assert.deepEqual(tab.posts[0].taps.map(({ value }) => value), ["up"]);
});

test("only the newest text of a sentence is kept, and taps stay in order when the clock is behind", () => {
  items.set("boundary-lab-results", JSON.stringify({ open: { at: 9e15 } }));
  const tab = openTab();
  tab.hear();
  for (const value of ["B", "Be"]) tab.tap({ ...ANSWER, kind: "write", value }, { replaces: true, delay: 700 });
  tab.tap(ANSWER);
  assert.deepEqual(tab.posts.at(-1).taps.map(({ value, at }) => [value, at - 9e15]), [["Be", 2], ["up", 3]]);
});

test("a new session is sent the whole log, and its first page is held back", () => {
  items.set("boundary-lab-results", JSON.stringify({ a: { at: 1 }, "old/card": "up" }));
  const tab = openTab();
  for (const session of ["one", "two"]) {
    tab.hear({ session, serial: 0, logs: { results: false } });
    assert.deepEqual([tab.posts.at(-1).logs.results, tab.outbox.isPremature], [stored("results"), true]);
    tab.hear({ session });
    assert.deepEqual([tab.outbox.isPremature, tab.outbox.waiting], [false, false]);
  }
});

test("a delivery is applied once, never undoes another tab's later entry, and erasing is reported", () => {
  const tab = openTab();
  items.set("boundary-lab-results", JSON.stringify({ b: { at: 9 } }));
  const deliveries = [{ log: "results", key: "a", event: { at: 1 } }, { log: "results", key: "b", event: { at: 2 } }, { file: "mine.csv" }];
  const mail = { deliveries: deliveries.map((each, place) => ({ ...each, number: place + 1 })) };
  tab.hear(mail);
  assert.deepEqual([stored("results"), tab.posts[0].logs.results], [{ a: { at: 1 }, b: { at: 9 } }, { b: { at: 9 } }]);
  items.clear();
  tab.hear(mail);
  assert.deepEqual([stored("results"), tab.saved, tab.posts[1].logs.results], [null, ["mine.csv"], { a: null, b: null }]);
});

test("a link is followed once, after what came with it is stored", async () => {
  const tab = openTab();
  const deliveries = [{ number: 1, log: "results", key: "a", event: { at: 1 } }, { number: 2, address: "present" }];
  tab.hear({ deliveries });
  tab.hear({ deliveries });
  await null;
  assert.deepEqual(tab.saved, [["present", { a: { at: 1 } }]]);
});

for (const [why, open] of Object.entries({ full: () => ((room = 0), local), blocked: () => assert.fail("denied") })) {
  test(`storage that is ${why} is reported, and the work lasts as long as the tab`, () => {
    const tab = openTab(open);
    tab.hear({ deliveries: [{ number: 1, log: "results", key: "a", event: { at: 1 } }] });
    assert.equal(tab.posts[0].blocked, true);
    tab.tap(ANSWER);
    tab.hear({ session: "two", serial: 0, logs: { results: false } });
    assert.deepEqual([tab.posts.at(-1).logs.results, tab.posts.at(-1).taps.length], [{ a: { at: 1 } }, 1]);
  });
}

test("files go a few at a time, and again to a server that has forgotten them", () => {
  const tab = openTab();
  tab.hear();
  for (let count = 0; count < 3; count += 1) tab.outbox.add({ kind: "file", value: "x".repeat(1_500_000) });
  mock.timers.tick(0);
  const files = [];
  for (const count of [2, 1]) {
    const done = tab.posts.at(-1).taps.map(({ id }) => id);
    assert.equal(done.length, count);
    files.push(...done);
    tab.hear({ done, files });
  }
  tab.hear({ session: "two", serial: 0, files: [] });
  assert.deepEqual(tab.posts.at(-1).taps.map(({ id }) => id), files.slice(0, 2));
});

test("what has run out is deleted, and what can't be read is set aside", () => {
  items.set("boundary-lab-teaching", JSON.stringify({ old: { until: 5 }, new: { until: 50 } }));
  items.set("boundary-lab-class", JSON.stringify({ expiry: { kind: "expiry", until: 5 }, name: { value: "Ada" } }));
  items.set("boundary-lab-results", "{not json");
  const storage = new Storage(() => local);
  storage.keepTap({ id: "1", log: "class" });
  storage.sweep(10);
  assert.deepEqual([stored("teaching"), stored("class"), storage.taps()], [{ new: { until: 50 } }, null, []]);
  assert.deepEqual([storage.read("results"), stored("results-unreadable")], [{}, { text: "{not json" }]);
});
