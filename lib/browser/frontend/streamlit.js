// All that the pages' scripts need from behind Streamlit's public interface.

const CONNECTION = "data-test-connection-state";
const app = document.querySelector("[data-testid=stApp]");
const push = History.prototype.pushState.bind(history);
const placeOf = (url) => [url.pathname, url.searchParams.get("part")].join();

export const isConnected = () => app.getAttribute(CONNECTION) === "CONNECTED";

// Runs the whole page again, at the address that is showing.
export const rerun = () => isConnected() && dispatchEvent(new PopStateEvent("popstate"));

export let cameByLink = false; // one of ours, which is now gone with the focus that it had

export function go(address) {
  cameByLink = true;
  if (address.href !== location.href) push({}, "", address);
  rerun();
  document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
}

export const onConnection = (listener) => new MutationObserver(listener).observe(app, { attributeFilter: [CONNECTION] });

// A server that has restarted, or has given up on a sleeping phone, knows none of the page's buttons until it runs again.
onConnection(rerun);

// Its "Connection error" box would cover a card that can still be answered, on a page that says so itself.
new MutationObserver(() => {
  if (!isConnected() && document.querySelector(".bl-cut-off")) document.querySelector("[role=dialog] [aria-label=Close]")?.click();
}).observe(document.body, { childList: true });

// Community Cloud frames the app under this path, and lays its badges over the bottom right corner.
document.documentElement.classList.toggle("bl-badged", window !== top && location.pathname.startsWith("/~/+/"));

// Streamlit adds a history entry for every change of the address. Moving a control should replace it instead.
history.pushState = (state, title, address) => {
  const stays = placeOf(new URL(address, location.href)) === placeOf(new URL(location.href));
  return stays ? history.replaceState(state, title, address) : push(state, title, address);
};

// Its menus open at the far end of the page, and leave the keyboard behind.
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
addEventListener("click", enterMenu, true);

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
