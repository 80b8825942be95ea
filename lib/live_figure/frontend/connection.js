// The conversation with Python: what the hand has set, which frames are at hand, and what to ask for next.
// One request is in flight at a time, and the newest values win.

const PATIENCE_MS = 2500; // then the request is taken as lost, as after a dropped connection
const SETTLE_MS = 120; // key presses closer than this go to Python as one change

const inflate = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();

// A line of JSON, then the scene's view, then perhaps one slider's frames.
export async function unpack(bytes) {
  const start = bytes.indexOf(10) + 1;
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const end = start + header.size;
  const [view, sweep] = await Promise.all([inflate(bytes.subarray(start, end)), end < bytes.length && inflate(bytes.subarray(end))]);
  return { ...header, ...view, sweep };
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
    this.edits = 0;
    this.shownEdits = 0;
    this.serial = Date.now();
    this.request = null;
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
    this.askSoon(this.exact && !held ? SETTLE_MS : 0);
  }

  release() {
    this.held = false;
    this.askSoon(0);
  }

  want(key) {
    this.wanted = key;
    this.askSoon(0);
  }

  receive(reply) {
    const answered = reply.serial === this.request?.serial ? this.request : null;
    if (answered) {
      this.request = null;
      this.patience = PATIENCE_MS;
      clearTimeout(this.retry);
      for (const [key, value] of Object.entries(answered.changes)) {
        if (!answered.held && this.unsaved[key] === value) delete this.unsaved[key];
      }
    }
    const moved = reply.context !== this.reply?.context;
    this.reply = reply;
    if (reply.sweep) this.frames.set(reply.sweep.slider, reply.sweep);
    // The first slider's frames are fetched unasked, so that a finger, which cannot hover, finds them ready.
    if (!reply.controls.some((control) => control.key === this.wanted)) this.wanted = reply.controls[0]?.key ?? "";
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

  askSoon(delay) {
    clearTimeout(this.soon);
    this.soon = setTimeout(() => this.ask(), delay);
  }

  ask() {
    if (this.request || !this.reply) return;
    const hasFrames = this.reply.controls.some((control) => control.key === this.wanted && control.kind === "slider");
    const slider = hasFrames && !this.matches(this.frames.get(this.wanted), this.wanted) ? this.wanted : "";
    const mustSave = !this.held && Object.keys(this.unsaved).length > 0;
    const behind = !this.exact && this.answeredEdits !== this.edits;
    if (!slider && !mustSave && !behind) return;
    this.serial += 1;
    this.request = { serial: this.serial, changes: { ...this.unsaved }, held: this.held, slider, edits: this.edits };
    this.send(this.request);
    this.retry = setTimeout(() => {
      this.request = null;
      this.patience = Math.min(2 * this.patience, 4 * PATIENCE_MS);
      this.ask();
    }, this.patience);
  }
}
