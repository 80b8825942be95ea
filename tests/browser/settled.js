// Runs before the page's own code, and keeps count of the work that is under way, for Learner.settled.

(() => {
  const SOON_MS = 450; // a longer timer is a retry or a timeout, not the next step of some work
  const QUIET_FRAMES = 3; // a new size is seen in one frame, and drawn in the next
  const [RERUN, STARTED, FINISHED, CUT_SHORT] = [11, 4, 6, 2]; // from Streamlit's BackMsg.proto and ForwardMsg.proto
  const BUSY = ".bl-behind, .bl-moving, [data-testid=stSkeleton]";

  const work = new Set();
  let stirred = false;
  const stir = () => (stirred = true);
  const end = (job) => work.delete(job) && stir();
  const track = (promise) => {
    work.add(promise);
    promise.then(() => end(promise), () => end(promise));
    return promise;
  };
  const wrap = (owner, name, after) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, given) {
        const result = Reflect.apply(original, self, given);
        after(result, self, ...given);
        return result;
      },
    });
  };

  const later = setTimeout.bind(window);
  wrap(window, "setTimeout", (timer, _, __, delay = 0) => {
    if (delay > SOON_MS) return;
    work.add(timer);
    later(() => end(timer), delay);
  });
  wrap(window, "clearTimeout", (_, __, timer) => end(timer));
  wrap(window, "fetch", track);
  for (const name of ["json", "text"]) wrap(Response.prototype, name, track);
  wrap(XMLHttpRequest.prototype, "send", (_, request) => track(new Promise((done) => request.addEventListener("loadend", done))));
  // A component's code is imported from a blob. An import can't be watched, but a fetch takes the same way.
  wrap(URL, "createObjectURL", (address) => fetch(address).then((reply) => reply.text(), stir));
  new MutationObserver(stir).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const event of ["scroll", "resize"]) addEventListener(event, stir, true);

  // A protobuf message's outermost fields, by number. Streamlit's are all integers, or have a length.
  function fields(data) {
    const [bytes, found] = [new Uint8Array(data), {}];
    let at = 0;
    const integer = () => (bytes[at] > 127 ? bytes[at++] - 128 + 128 * integer() : bytes[at++]);
    while (at < bytes.length) {
      const [tag, value] = [integer(), integer()];
      found[tag >> 3] = value;
      if (tag & 7) at += value;
    }
    return found;
  }

  let server = null;
  wrap(WebSocket.prototype, "send", (_, socket, data) => {
    if (socket !== server?.socket) {
      const own = (server = { socket, asked: [], running: false, answeredBy: Infinity });
      socket.addEventListener("message", (event) => hear(own, fields(event.data)));
    }
    if (!(RERUN in fields(data))) return;
    if (isAnswered(server)) server.asked = [];
    server.asked.push(performance.now());
    server.answeredBy = Infinity;
  });

  function hear(own, message) {
    stir();
    if (STARTED in message) {
      // A run that follows one cut short may be the script's own wish, and answer nothing.
      own.lag = performance.now() - (own.asked[0] ?? performance.now());
      if (!own.running) own.asked.shift();
      own.running = true;
    } else if (FINISHED in message && message[FINISHED] !== CUT_SHORT) {
      own.running = false;
      // Streamlit merges requests that arrive together, and doesn't say so. Only then must silence decide.
      own.answeredBy = Math.max(performance.now(), (own.asked.at(-1) ?? 0) + own.lag) + SOON_MS;
    }
  }

  const isAnswered = (own) => !own.running && (!own.asked.length || performance.now() > own.answeredBy);
  const isGliding = (motion) => motion.playState === "running" && motion.effect.getComputedTiming().endTime < Infinity;
  const isIdle = () =>
    !work.size &&
    (!server || server.socket.readyState === WebSocket.CLOSED || isAnswered(server)) &&
    document.querySelector("[data-test-script-state=notRunning]") &&
    !document.querySelector(BUSY) &&
    document.fonts.status === "loaded" &&
    !document.getAnimations().some(isGliding);

  // To be asked once a frame.
  let [frames, since] = [0, 0];
  window.hasSettled = (milliseconds) => {
    if (stirred || !isIdle()) frames = 0;
    else if (!frames++) since = performance.now();
    stirred = false;
    const done = frames > QUIET_FRAMES && performance.now() - since >= milliseconds;
    if (done) frames = 0;
    return done;
  };
})();
