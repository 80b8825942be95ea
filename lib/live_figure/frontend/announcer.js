// The figure's one voice. Of Python's sentences about the scene, it says those that a move has made true.

import { element, setText } from "./dom.js";

export class Announcer {
  constructor() {
    this.node = element("p", { class: "bl-announcer", "aria-live": "polite", "aria-atomic": "true" });
  }

  // A new card or part is read from its heading, so on arrival there is nothing to say.
  tell({ place, narration }) {
    const news = narration.news.filter((sentence) => !this.known?.includes(sentence));
    if (place !== this.place) setText(this.node, "");
    else if (news.length) setText(this.node, news.join(" "));
    [this.place, this.known] = [place, narration.news];
  }
}
