// Building elements. Text always goes in as text, never as markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export function swatch(paint) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = document.createElementNS(namespace, "path");
  svg.setAttribute("class", "bl-swatch");
  svg.setAttribute("viewBox", "0 0 20 14");
  svg.setAttribute("aria-hidden", "true");
  for (const [name, value] of Object.entries(paint)) path.setAttribute(name, value === "@ink" ? "currentColor" : value);
  svg.append(path);
  return svg;
}

let made = 0;
export const uniqueId = () => `bl-${(made += 1)}`;

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const spelled = new WeakMap();

function spelling(piece) {
  if (!spelled.has(piece)) spelled.set(piece, JSON.stringify(piece));
  return spelled.get(piece);
}

// Whether two pieces are equal, even if they came in different replies.
export const same = (one, other) => one === other || Boolean(one && other && spelling(one) === spelling(other));

// Streamlit calls a component with every reply, and calls the function that it returns when the component leaves the page.
export function mounted(make, update) {
  const all = new WeakMap();
  return (given, ...more) => {
    const parent = given.parentElement;
    if (!all.has(parent)) all.set(parent, make(parent));
    const one = all.get(parent);
    const latest = (one.latest = {});
    update(one, given, ...more);
    // A call that a newer reply overtook is cleaned up too, while the component is still in use.
    return () =>
      setTimeout(() => {
        if (parent.isConnected || one.latest !== latest) return;
        all.delete(parent);
        one.remove();
      });
  };
}
