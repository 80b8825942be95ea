// Turns what a hand does to Python's markup into taps. `tap(kind, facts, options)` takes each.

const TYPING_MS = 700; // a pause that is long enough to send a sentence in
const MOST_FILE_BYTES = 2 ** 20;

const encoded = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, MOST_FILE_BYTES + 1)); // enough for Python to see that it is too large
  });

export function listen(node, tap) {
  const send = async ({ dataset }, files) => {
    const contents = await Promise.all(files.map(encoded));
    files.forEach((file, place) => tap(dataset.kind, { about: file.name, value: contents[place] }));
  };
  const on = (type, selector, listener) =>
    node.addEventListener(type, (event) => {
      const found = event.target.closest?.(selector);
      if (found) listener(found, event);
    });

  on("click", "[data-act]", (button) => {
    for (const other of button.parentElement.children) other.classList.toggle("bl-pressed", other === button);
    button.closest("[popover]")?.hidePopover();
    const { act, about } = button.dataset;
    tap(act, { value: button.value, ...(about === undefined ? {} : { about }) });
  });
  on("submit", "[data-submit]", (form, event) => {
    event.preventDefault();
    tap(form.dataset.submit, { value: new FormData(form).getAll("typed").join(";") });
  });
  on("input", "textarea", ({ value }) => tap("write", { value }, { replaces: true, delay: TYPING_MS }));
  on("change", "[type=file]", (field) => {
    send(field.closest(".bl-file"), [...field.files]);
    field.value = "";
  });
  on("dragover", ".bl-file", (_, event) => event.preventDefault());
  on("drop", ".bl-file", (label, event) => {
    event.preventDefault();
    send(label, [...event.dataTransfer.files]);
  });
}

export function save(name, base64) {
  const type = name.endsWith(".csv") ? "text/csv" : "application/json";
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
