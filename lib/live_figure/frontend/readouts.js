// The numbers and words under the panels.

import { element, same, setText } from "./dom.js";

export class Readouts {
  constructor() {
    this.list = element("dl", { class: "bl-readouts" });
    this.caption = element("p", { class: "bl-caption" });
    this.table = element("div", { class: "bl-table", tabindex: 0, role: "group", "aria-label": "Table", hidden: "" });
  }

  show({ readouts, caption, table }, pieces) {
    if (this.list.children.length !== readouts.length) {
      this.list.replaceChildren(...readouts.map(() => element("div", {}, element("dt"), element("dd"))));
    }
    readouts.forEach((texts, index) => {
      texts.forEach((text, part) => setText(this.list.children[index].children[part], text));
    });
    setText(this.caption, caption);
    if (!same(pieces[table], this.shownTable)) this.showTable(pieces[table]);
  }

  showTable(table) {
    this.shownTable = table;
    this.table.hidden = !table;
    if (!table) return this.table.replaceChildren();
    const heading = (scope) => (text) => (text ? element("th", { scope }, text) : element("td"));
    const row = ([first, ...rest]) => element("tr", {}, heading("row")(first), ...rest.map((text) => element("td", {}, text)));
    const header = element("thead", {}, element("tr", {}, ...table.header.map(heading("col"))));
    const body = element("tbody", {}, ...table.rows.map(row));
    this.table.replaceChildren(element("table", {}, element("caption", {}, table.title), header, body));
  }
}
