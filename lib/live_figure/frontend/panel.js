// One Plotly panel. Moving marks is many times cheaper than redrawing, so it redraws only when it must.

import { element, same, setText, swatch } from "./dom.js";
import { moveTraces, plotArea, redraw } from "./internals.js";

const USUAL_SIDE = 370; // pixels; on a larger plot, marks and type grow
const GLIDE_MS = 350;
const LETTER = 0.47; // an average letter's width, as a share of its height

const plain = (text) => element("span", {}, text).innerHTML;
const painted = (piece, { ink, paper }) => JSON.parse(JSON.stringify(piece).replaceAll("@ink", ink).replaceAll("@paper", paper));

// Plotly cuts off a title that is longer than its axis.
function wrapped(text, most) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && lines.at(-1).length + word.length < most) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

function shadingKey({ label, ends, strips }) {
  const strip = (tints) => element("i", {}, ...tints.map((tint) => element("b", { style: `background: ${tint}` })));
  return [element("span", {}, label), ends[0], ...strips.map(strip), ends[1]];
}

// The same key for a saved figure: Plotly's shapes and words, laid out leftwards from the plot's upper right corner.
function savedKey({ label, ends, strips }, size) {
  const corner = { xref: "x domain", yref: "y domain" };
  const tints = strips.flatMap((strip) => [null, ...strip]).slice(1).reverse();
  const [width, bottom] = [0.7 * size, 0.5 * size];
  const right = -size * Boolean(ends[1]);
  const shapes = tints.flatMap((fillcolor, place) => {
    const box = { x0: right - width * (place + 1), x1: right - width * place, y0: bottom, y1: bottom + size };
    const pinned = { ...corner, xsizemode: "pixel", ysizemode: "pixel", xanchor: 1, yanchor: 1 };
    return fillcolor ? { type: "rect", fillcolor, line: { width: 0 }, ...pinned, ...box } : [];
  });
  const words = (text, xshift) => ({ ...corner, text, x: 1, y: 1, xanchor: "right", yanchor: "middle", xshift, yshift: size, showarrow: false });
  const annotations = [words(plain(`${label}: ${ends[0]}`), right - width * tints.length - 2), words(ends[1], 0)];
  return { shapes, annotations: annotations.filter(({ text }) => text) };
}

// The page, the panel and the settings, so that a folder of saved figures can be told apart.
function fileName(title) {
  const words = [location.pathname.split("/").at(-1), title, ...[...new URLSearchParams(location.search)].flat()];
  return words.join(" ").toLowerCase().match(/-?\d[\d.]*|[\p{L}\p{N}]+/gu).join("_").slice(0, 100);
}

export class Panel {
  constructor(onResize) {
    this.title = element("div", { class: "bl-title" });
    this.legend = element("div", { class: "bl-legend" });
    this.key = element("div", { class: "bl-key" });
    this.plot = element("div", { class: "bl-plot", role: "img" });
    this.stage = element("div", { class: "bl-stage" }, this.plot);
    this.node = element("div", { class: "bl-panel" }, this.title, element("div", { class: "bl-keys" }, this.legend, this.key), this.stage);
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

  // The words above the plot take room from it, so they come before it is measured.
  label(panel, pieces, description) {
    const { margin, yaxis } = pieces[panel.layout];
    this.node.style.cssText = `--share: ${panel.height}; --margins: ${margin.t + margin.b}px`;
    this.node.classList.toggle("bl-same-scale", "scaleanchor" in yaxis);
    setText(this.title, panel.title);
    this.plot.setAttribute("aria-label", description);
    const key = pieces[panel.key];
    if (!same(key, this.shownKey)) this.key.replaceChildren(...(key ? shadingKey(key) : []));
    this.shownKey = key;
    const entries = panel.marks.flatMap(([style]) => pieces[style].legend ?? []);
    if (entries.length === this.entries?.length && entries.every((entry, index) => same(entry, this.entries[index]))) return;
    this.entries = entries;
    this.legend.replaceChildren(...entries.map(({ name, paint, ghost }) => element("span", { "data-ghost": ghost }, swatch(paint), name)));
  }

  show(panel, pieces, look) {
    const before = this.shown;
    if (!this.size.width || !this.size.height) return null; // drawn once the page has given it a size
    const now = {
      title: panel.title,
      look,
      size: this.size,
      layout: pieces[panel.layout],
      styles: panel.marks.map(([style]) => pieces[style]),
      shapes: panel.marks.map(([, shape]) => pieces[shape]),
    };
    this.shown = now;
    const movable =
      before?.styles.length === now.styles.length &&
      ["look", "size", "layout"].every((part) => same(before[part], now[part])) &&
      now.styles.every((style, index) => same(style, before.styles[index]));
    if (!movable) return this.redraw();
    return moveTraces(this.plot, [...now.shapes.entries()].filter(([index, shape]) => !same(shape, before.shapes[index])));
  }

  figure(look, { width, height }, zoom = 1) {
    const { styles, shapes } = this.shown;
    const growth = zoom * Math.min(1.8, Math.max(1, Math.sqrt(width * height) / zoom / USUAL_SIDE));
    const layout = painted(this.shown.layout, look);
    const type = Math.max(look.smallestType / layout.font.size, (zoom + growth) / 2);
    const data = styles.map((style, index) => {
      const trace = painted(style.trace, look);
      if (trace.marker) trace.marker.size *= growth;
      if (trace.line) trace.line.width *= type;
      if (trace.textfont) trace.textfont.size *= type;
      return { ...trace, ...shapes[index] };
    });
    layout.font.size *= type;
    for (const [{ title }, length, side] of [[layout.xaxis, width - 2 * layout.margin.l, "b"], [layout.yaxis, height - 2 * layout.margin.b, "l"]]) {
      const lines = wrapped(title.text, (length + 40) / (LETTER * layout.font.size));
      Object.assign(title, { text: lines.join("<br>"), font: { size: layout.font.size } });
      layout.margin[side] = layout.margin[side] * type + 1.3 * layout.font.size * (lines.length - 1);
    }
    return { data, layout };
  }

  redraw() {
    const { look, size } = this.shown;
    const { data, layout } = this.figure(look, size, Number(getComputedStyle(this.stage).getPropertyValue("--plot-zoom")) || 1);
    const drawing = redraw(this.plot, data, { ...layout, ...size });
    this.plot.firstChild?.setAttribute("aria-hidden", "true"); // its loose ticks and labels mean nothing when read out
    if (this.node.closest("[data-card]")) this.glide([layout.xaxis.range, layout.yaxis.range, size.width].join());
    return drawing;
  }

  // When a card's words take room from its plot, a jump would make a line seem to turn. So the picture is seen to stretch.
  glide(axes) {
    const [area, before] = [plotArea(this.plot), this.placed];
    const { offsetLeft, offsetTop } = this.stage;
    this.placed = { ...area, axes, left: offsetLeft + area.left, top: offsetTop + area.top };
    if (before?.axes !== axes || before.height === area.height || matchMedia("(prefers-reduced-motion)").matches) return;
    const [across, down] = [before.width / area.width, before.height / area.height];
    const [left, top] = [before.left - offsetLeft - across * area.left, before.top - offsetTop - down * area.top];
    const transform = [`matrix(${across}, 0, 0, ${down}, ${left}, ${top})`, "none"];
    this.stage.animate({ transform }, { duration: GLIDE_MS, easing: "ease-in-out" });
  }

  save(format) {
    const { data, layout } = this.figure({ ink: "#1c1e26", paper: "white", smallestType: 16 }, { width: 960, height: 600 });
    this.shown.styles.forEach(({ legend }, index) => {
      Object.assign(data[index], { showlegend: Boolean(legend), name: plain(legend?.name ?? "") });
    });
    // A saved picture can't use the page's font, and text measured in one font is cut off in another.
    layout.font.family = "Arial, Helvetica, sans-serif";
    layout.xaxis.automargin = true; // or the legend would push its title into the ticks
    const slide = {
      title: { text: plain(this.shown.title) },
      showlegend: true,
      legend: { orientation: "h", x: 0.5, xanchor: "center", yref: "container", y: 0.01, yanchor: "bottom", traceorder: "normal" },
      paper_bgcolor: "white",
      margin: { t: this.shownKey ? 100 : 70, r: 30, b: layout.margin.b + 50, l: layout.margin.l + 20 },
      ...(this.shownKey && savedKey(this.shownKey, layout.font.size)),
    };
    const file = { format, filename: fileName(this.shown.title), width: 960, height: 600, scale: format === "png" ? 2 : 1 };
    return Plotly.downloadImage({ data, layout: { ...layout, ...slide } }, file);
  }
}
