// Whether a hand is at work, so that no news from a live class interrupts a drag, a press or a sentence.

const AFTER_TOUCH_MS = 120; // time for the click that follows
const AFTER_KEY_MS = 8000;
const LONGEST_TOUCH_MS = 20_000; // in case its end was never reported

export class Hand {
  constructor(onRest) {
    const busyFor = (milliseconds) => {
      this.isAtWork = true;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.isAtWork = false;
        onRest();
      }, milliseconds);
    };
    addEventListener("pointerdown", () => busyFor(LONGEST_TOUCH_MS), true);
    addEventListener("pointermove", ({ buttons }) => buttons && busyFor(LONGEST_TOUCH_MS), true);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => busyFor(AFTER_TOUCH_MS), true);
    for (const done of ["click", "submit"]) addEventListener(done, () => busyFor(0), true);
    addEventListener("input", ({ target }) => target.matches("textarea, [name=typed]") && busyFor(AFTER_KEY_MS), true);
  }
}
