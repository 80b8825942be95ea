// One Plotly panel. Moving marks is many times cheaper than redrawing, so it redraws only when it must.

import { element, same, setText, swatch } from "./dom.js";
import { moveTraces, redraw } from "./internals.js";

const inked = (piece, ink) => JSON.parse(JSON.stringify(piece).replaceAll('"@ink"', JSON.stringify(ink)));

export class Panel {
  constructor(onResize) {
    this.title = element("div", { class: "bl-title" });
    this.legend = element("div", { class: "bl-legend" });
    this.plot = element("div", { class: "bl-plot", role: "img" });
    this.stage = element("div", { class: "bl-stage" }, this.plot);
    this.node = element("div", { class: "bl-panel" }, this.title, this.legend, this.stage);
    this.watcher = new ResizeObserver(() => {
      this.measure();
      onResize();
    });
    this.watcher.observe(this.stage);
    this.shown = null;
    this.size = { width: 0, height: 0 };
  }

  remove() {
    this.watcher.disconnect();
    Plotly.purge(this.plot);
    this.node.remove();
  }

  measure() {
    this.size = { width: this.stage.clientWidth, height: this.stage.clientHeight };
  }

  show(panel, pieces, look) {
    const before = this.shown;
    if (!this.size.width) return null; // drawn once the page has given it a size
    const now = {
      title: panel.title,
      look,
      size: this.size,
      layout: pieces[panel.layout],
      styles: panel.marks.map(([style]) => pieces[style]),
      shapes: panel.marks.map(([, shape]) => pieces[shape]),
    };
    this.shown = now;
    setText(this.title, panel.title);
    this.plot.setAttribute("aria-label", panel.title);
    const movable =
      before?.styles.length === now.styles.length &&
      ["look", "size", "layout"].every((part) => same(before[part], now[part])) &&
      now.styles.every((style, index) => same(style, before.styles[index]));
    if (!movable) return this.redraw();
    return moveTraces(this.plot, [...now.shapes.entries()].filter(([index, shape]) => !same(shape, before.shapes[index])));
  }

  figure(ink, fontSize) {
    const { styles, shapes, layout } = this.shown;
    const data = styles.map((style, index) => ({ ...inked(style.trace, ink), ...shapes[index] }));
    const drawn = inked(layout, ink);
    if (fontSize) {
      drawn.font.size = fontSize;
      drawn.xaxis.automargin = drawn.yaxis.automargin = true;
    }
    return { data, layout: drawn };
  }

  redraw() {
    const { look, size, styles } = this.shown;
    const entries = styles.flatMap((style) => style.legend ?? []);
    this.legend.replaceChildren(...entries.map(({ name, paint }) => element("span", {}, swatch(paint), name)));
    const { data, layout } = this.figure(look.ink, look.fontSize);
    return redraw(this.plot, data, { ...layout, ...size });
  }

  save(format) {
    const { data, layout } = this.figure("#1c1e26", 16);
    const plain = (text) => element("span", {}, text).innerHTML;
    this.shown.styles.forEach(({ legend }, index) => {
      Object.assign(data[index], { showlegend: Boolean(legend), name: plain(legend?.name ?? "") });
    });
    const slide = { title: { text: plain(this.shown.title) }, showlegend: true, paper_bgcolor: "white", margin: { t: 60 } };
    const file = { format, filename: "boundary-lab", width: 960, height: 600, scale: format === "png" ? 2 : 1 };
    return Plotly.downloadImage({ data, layout: { ...layout, ...slide } }, file);
  }
}
