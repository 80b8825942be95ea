// The conversation with Python: what the hand has set, which frames are at hand, and what to ask for next.
// One request is under way at a time, or two during a drag, and the newest values win.

const PATIENCE_MS = 2500; // then the request is taken as lost, as after a dropped connection
const LEAST_GAP_MS = 40; // between requests that overlap; any faster, and drawing them would hold up the hand
const SETTLE_MS = 150; // changes closer than this reach the link as one, for browsers limit how often it may change

const inflate = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();

// A line of JSON, then any of: the scene's view, one slider's frames, frames to play, and a page's markup.
export async function unpack(bytes) {
  let end = bytes.indexOf(10) + 1;
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const [view, sweep, motion, page] = await Promise.all(header.sizes.map((size) => size && inflate(bytes.subarray(end, (end += size)))));
  return { ...header, ...view, sweep, motion, page };
}

export class Connection {
  constructor(onChange) {
    this.onChange = onChange;
    this.send = null;
    this.reply = null;
    this.unsaved = {}; // the hand's values that Python has not yet put in the link
    this.frames = new Map(); // by slider: the frames last sent for it
    this.wanted = ""; // the control that the hand is on, or near
    this.held = false;
    this.settling = 0; // a timer, while the last change is very recent
    this.onSettled = null; // hears the values whenever the hand has let go
    this.settledEdits = 0;
    this.edits = 0;
    this.shownEdits = 0;
    this.serial = Date.now();
    this.requests = []; // under way, the oldest first
    this.roundTrip = 0;
    this.patience = PATIENCE_MS;
    this.answeredEdits = 0;
    this.picture = null;
    this.exact = false;
  }

  get values() {
    return { ...this.reply.values, ...this.unsaved };
  }

  set(key, value, held) {
    this.unsaved[key] = value;
    this.held = held;
    this.edits += 1;
    this.choosePicture();
    this.onChange();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.settling = 0;
      this.ask();
    }, SETTLE_MS);
    this.askSoon();
  }

  release() {
    if (this.held) this.settling = 0;
    this.held = false;
    this.askSoon();
  }

  forget(key) {
    delete this.unsaved[key];
    this.choosePicture();
    this.onChange();
  }

  // The learner has turned to something else. What they set must reach Python before that does.
  flush() {
    const last = this.requests.at(-1);
    const unsent = last?.edits !== this.edits || last.held;
    if (!unsent || !Object.keys(this.unsaved).length) return;
    Object.assign(this, { held: false, settling: 0, requests: [] });
    this.ask();
  }

  settle() {
    if (this.settledEdits !== this.edits && Object.keys(this.unsaved).length) this.onSettled?.(this.values);
    this.settledEdits = this.edits;
  }

  get unanswered() {
    const { serial, place, changes, held, slider } = this.requests.at(-1) ?? {};
    return serial ? { serial, place, changes, held, slider } : null;
  }

  want(key) {
    this.wanted = key;
    this.askSoon();
  }

  receive(reply) {
    // Nothing that was meant for one card or part is carried to the next.
    if (reply.place !== this.reply?.place) Object.assign(this, { unsaved: {}, held: false, requests: [] });
    const answered = this.requests.find(({ serial }) => serial === reply.serial);
    if (answered) {
      // Python skips a request that a newer one has caught up with.
      this.requests = this.requests.filter(({ serial }) => serial > reply.serial);
      this.roundTrip = performance.now() - answered.sent;
      this.patience = PATIENCE_MS;
      if (!this.requests.length) clearTimeout(this.retry);
      for (const [key, value] of Object.entries(answered.changes)) {
        if (!answered.held && this.unsaved[key] === value) delete this.unsaved[key];
      }
    }
    const moved = reply.context !== this.reply?.context;
    this.reply = reply;
    if (reply.sweep) this.frames.set(reply.sweep.slider, reply.sweep);
    // The first slider's frames are fetched unasked, so that a finger, which cannot hover, finds them ready.
    if (!reply.controls.some((control) => control.key === this.wanted)) {
      this.wanted = reply.controls[0]?.key ?? "";
    }
    // While the hand runs ahead, each answer is shown on the way, unless a later frame has been shown already.
    if (moved || (answered && answered.edits >= this.shownEdits)) this.picture = reply;
    this.answeredEdits = answered?.edits ?? this.answeredEdits;
    this.choosePicture();
    // In a drag the next request leaves first, so that Python works while the browser draws.
    this.ask();
    if (this.held && !this.exact) setTimeout(this.onChange);
    else this.onChange();
  }

  stop() {
    clearTimeout(this.retry);
    clearTimeout(this.soon);
    clearTimeout(this.settling);
  }

  // Whether a reply was computed for the present scene, apart from one slider.
  matches(reply, apartFrom) {
    const values = this.values;
    const agrees = (key) => key === apartFrom || JSON.stringify(reply.values[key]) === JSON.stringify(values[key]);
    return reply?.context === this.reply.context && Object.keys(this.reply.values).every(agrees);
  }

  exactPicture() {
    if (this.matches(this.reply)) return this.reply;
    for (const [key, reply] of this.frames) {
      const stop = reply.controls.find((control) => control.key === key).stops.indexOf(this.values[key]);
      if (stop >= 0 && this.matches(reply, key)) return { frame: reply.frames[stop], pieces: reply.pieces };
    }
    return null;
  }

  choosePicture() {
    const exact = this.exactPicture();
    this.exact = Boolean(exact);
    if (exact) [this.picture, this.shownEdits] = [exact, this.edits];
  }

  askSoon() {
    clearTimeout(this.soon);
    this.soon = setTimeout(() => this.ask());
  }

  // Halfway through a slow round trip, a hand that has moved on may send again.
  get isFree() {
    const [first, second] = this.requests;
    if (!first) return true;
    const outrun = this.held && first.held && first.edits !== this.edits && !first.slider;
    return outrun && !second && performance.now() - first.sent > Math.max(LEAST_GAP_MS, this.roundTrip / 2);
  }

  ask() {
    const held = this.held || Boolean(this.settling);
    if (!held) this.settle();
    if (!this.reply || !this.isFree) return;
    const hasFrames = this.reply.controls.some((control) => control.key === this.wanted && control.kind === "slider");
    const slider = hasFrames && !this.matches(this.frames.get(this.wanted), this.wanted) ? this.wanted : "";
    const mustSave = !held && Object.keys(this.unsaved).length > 0;
    const behind = !this.exact && this.answeredEdits !== this.edits;
    if (!slider && !mustSave && !behind) return;
    this.serial += 1;
    const { serial, edits, unsaved, reply } = this;
    this.requests.push({ serial, place: reply.place, changes: { ...unsaved }, held, slider, edits, sent: performance.now() });
    this.send();
    clearTimeout(this.retry);
    this.retry = setTimeout(() => {
      this.requests = [];
      this.patience = Math.min(2 * this.patience, 4 * PATIENCE_MS);
      this.ask();
    }, this.patience);
  }
}
