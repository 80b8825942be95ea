// Shows markup that Python wrote, and makes the address bar behave: links open without a reload,
// and moving a control replaces the history entry where Streamlit would add one.

const push = History.prototype.pushState.bind(history);
const placeOf = (url) => [url.pathname, url.searchParams.get("part")].join();

function follow(event) {
  const link = event.target.closest("[data-go]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest("[popover]")?.hidePopover();
  link.classList.add("bl-pressed");
  const [from, to] = [location.href, link.dataset.go].map((address) => new URL(address, location.href));
  for (const [name, value] of from.searchParams) if (name.startsWith("embed")) to.searchParams.append(name, value);
  setTimeout(() => link.classList.remove("bl-pressed"), 1500);
  // A change that the figure is just sending belongs to the place that is being left.
  setTimeout(() => {
    if (to.href !== location.href) push({}, "", to);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  });
}

// Streamlit's menus open at the far end of the page, and leave the keyboard behind.
function enterMenu(event) {
  const opener = event.target.closest("[data-testid=stPopoverButton]");
  if (!opener || event.detail || opener.ariaExpanded === "true") return;
  const watcher = new MutationObserver(() => {
    const first = document.querySelector("[data-testid=stPopoverBody] :is(input, button, a, textarea):not([tabindex='-1'])");
    if (!first) return;
    watcher.disconnect();
    first.focus();
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}

// A room is served on plain http, where browsers offer no clipboard and Streamlit's copy buttons would do nothing.
navigator.clipboard ??= {
  async writeText(text) {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, style: "position: fixed; opacity: 0" });
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    if (!copied) throw new Error("The browser refused to copy.");
  },
};

// The headings' font is a large download. Until it arrives they are set in another, not left blank.
for (const face of document.fonts) if (face.family.includes("Source Serif")) face.display = "swap";

if (!Object.hasOwn(history, "pushState")) {
  history.pushState = (state, title, address) => {
    const stays = placeOf(new URL(address, location.href)) === placeOf(new URL(location.href));
    return stays ? history.replaceState(state, title, address) : push(state, title, address);
  };
  addEventListener("click", follow);
  addEventListener("click", enterMenu, true);
}

// Changes only what differs, so that news closes no open menu and takes no button from under a finger.
function update(shown, wanted) {
  const [have, want] = [[...shown.childNodes], [...wanted.childNodes]];
  if (have.length !== want.length) return shown.replaceChildren(...want);
  return have.forEach((node, place) => {
    const fresh = want[place];
    if (node.isEqualNode(fresh)) return;
    if (!node.tagName || node.tagName !== fresh.tagName || node.id !== fresh.id) return node.replaceWith(fresh);
    for (const name of node.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    update(node, fresh);
  });
}

export default function render({ parentElement, data }) {
  const markup = new TextDecoder().decode(data);
  const holder = parentElement.querySelector(".bl-markup") ?? parentElement.appendChild(document.createElement("div"));
  holder.className = "bl-markup";
  if (holder.markup !== markup) update(holder, Object.assign(document.createElement("div"), { innerHTML: markup }));
  holder.markup = markup;
}
