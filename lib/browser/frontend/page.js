// A page that Python draws as markup, perhaps with a card: it shows each reply, and says what is still unsent.

import { unpack } from "../../live_figure/frontend/connection.js";
import { element, mounted, setText } from "../../live_figure/frontend/dom.js";
import { Figure } from "../../live_figure/frontend/figure.js";
import { Card } from "./card.js";
import { Hand } from "./hand.js";
import { shieldResult, show, storage } from "./markup.js";
import { Outbox } from "./outbox.js";
import { present } from "./presenter.js";
import { cameByLink, go, isConnected, onConnection, rerun } from "./streamlit.js";
import { listen, save } from "./taps.js";

const OVERDUE_MS = 2500;

let current = null;
const hand = new Hand(() => current?.catchUp());
const outbox = new Outbox(storage, {
  send: () => current?.send(),
  rerun: () => current && rerun(),
  changed: () => current?.report(),
  save,
  go: (address) => go(new URL(address, location.href)),
});

class Page {
  constructor(parent) {
    Object.assign(this, { parent, inbox: Promise.resolve(), shown: {}, digest: 0 });
    [this.top, this.body] = ["bl-top", "bl-body"].map((name) => element("div", { class: `bl-markup ${name}` }));
    this.status = element("p", { class: "bl-unsent", role: "status" });
    parent.append(this.top, this.status, this.body);
    listen(parent, (...tap) => this.tap(...tap));
  }

  // It takes its card, round and revision from the screen that was showing, whatever has happened since.
  tap(kind, facts, options) {
    if (kind !== "answer") this.saveDraft();
    const { log, ...context } = this.shown.context;
    outbox.add({ ...context, log: kind in this.shown.stored ? log : "", kind, ...facts }, options);
    setTimeout(() => this.report(), OVERDUE_MS);
  }

  saveDraft() {
    if (this.figure) this.card.saveDraft();
  }

  // Streamlit keeps only the newest of two quick messages, so each carries whatever is still unanswered.
  send() {
    const post = outbox.waiting ? outbox.post : null;
    if (isConnected()) this.trigger("message", { post, figure: this.figure?.connection.unanswered, have: this.digest });
    this.hasSent = true;
    this.rest();
  }

  // In a live class, a sign of life that also finds any news that was missed.
  rest() {
    clearTimeout(this.poll);
    if (this.shown.poll) this.poll = setTimeout(() => outbox.flush(true), 1000 * this.shown.poll * (0.9 + Math.random() / 5));
  }

  receive(bytes, plotly) {
    this.plotly = plotly;
    this.inbox = Promise.all([unpack(bytes), this.inbox]).then(([reply]) => {
      if (current !== this) return;
      if (reply.mail?.plots) plotly();
      const post = outbox.post;
      if (reply.mail) outbox.receive(reply.mail);
      if (!this.hasSent && outbox.waiting && outbox.post === post) outbox.flush(true); // the last page may have dropped it
      if (reply.page && outbox.isPremature) return;
      if (reply.page) [this.pending, this.digest] = [reply, reply.digest];
      else if (reply.digest !== this.digest) outbox.flush(!outbox.waiting);
      else if (reply.frame && !this.pending) this.figure?.receive(reply, plotly);
      this.catchUp();
      if (!outbox.waiting) for (const button of this.parent.querySelectorAll(".bl-pressed[data-act]")) button.classList.remove("bl-pressed");
    });
  }

  catchUp() {
    const page = this.pending?.page;
    if (!page || (this.shown.poll && hand.isAtWork && (page.key !== this.shown.key || !page.card))) return;
    const [reply, before, focused] = [this.pending, this.shown, document.activeElement];
    if (page.key !== before.key) {
      this.figure?.connection.settle();
      this.saveDraft();
    }
    [this.pending, this.shown] = [null, page];
    const alerts = () => [...this.body.querySelectorAll(".bl-alert")];
    const said = alerts().map(({ textContent }) => textContent);
    show(this.top, page.top);
    show(this.body, page.body, page.key !== before.key);
    if (page.card) this.showCard(reply);
    else this.removeCard();
    const isLost = !focused.isConnected || (cameByLink && page.key !== before.key && focused === document.body);
    const news = alerts().find(({ textContent }) => !said.includes(textContent));
    if (isLost && !page.card) this.focusOn(news ?? this.body.querySelector("h1"));
    if (page.poll !== before.poll) this.rest();
    shieldResult();
    present();
  }

  focusOn(node) {
    node?.setAttribute("tabindex", "-1");
    node?.focus({ preventScroll: !node.matches(".bl-alert") });
  }

  showCard(reply) {
    if (!this.figure) {
      this.figure = new Figure(this.parent);
      this.card = new Card(this.figure.node);
      this.figure.connection.send = () => outbox.flush() || this.send();
      this.figure.connection.onSettled = (values) => "move" in this.shown.stored && this.tap("move", { values });
    }
    this.figure.receive(reply, this.plotly, () => this.card.show(reply.page.card));
  }

  removeCard() {
    this.figure?.remove();
    this.figure = null;
  }

  report() {
    const { words, stored } = this.shown;
    if (!words) return;
    const isCut = !isConnected() || outbox.losses > 0;
    const taps = outbox.taps().filter(({ log, at }) => log && (isCut || Date.now() - at >= OVERDUE_MS));
    const names = [...new Set(taps.map(({ kind }) => words[kind] ?? stored[kind]).filter(Boolean))];
    this.parent.classList.toggle("bl-cut-off", isCut);
    setText(this.status, names.length ? words.unsent.replace("{}", names.join(", ")) : isCut ? words.offline : "");
  }

  remove() {
    if (current === this) current = null;
    clearTimeout(this.poll);
    this.removeCard();
  }
}

onConnection(() => current?.report());
onConnection(() => isConnected() && current && outbox.flush(outbox.waiting));
addEventListener("storage", ({ key }) => current && !key?.includes("-tap-") && outbox.flush());
addEventListener("focusout", () => current && outbox.flush());
addEventListener("pagehide", () => current?.saveDraft());
document.addEventListener("visibilitychange", () => document.hidden && current?.saveDraft());
document.addEventListener("visibilitychange", () => current && outbox.flush(Boolean(current.shown.poll) && !document.hidden));
for (const change of ["online", "offline"]) addEventListener(change, () => current && outbox.flush(true));

export default mounted(
  (parent) => new Page(parent),
  (page, { data, setTriggerValue }, plotly) => {
    current = page;
    page.trigger = setTriggerValue;
    page.receive(data, plotly);
  },
);
