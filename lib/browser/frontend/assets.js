// Fetches the pages' code and plotly.js, once for each tab. Python sends this file with every component, so it is short.

const asAddress = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

// An address names its content, so a stored copy is always good. Tries until it works: workshop Wi-Fi drops downloads.
async function download(address, cache = "force-cache") {
  try {
    const { body } = await fetch(address, { cache });
    return await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
  } catch {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return download(address, "reload");
  }
}

// The folders arrive as one download, so each import is pointed at a copy in memory.
function link(folder) {
  const [files, linked] = [JSON.parse(folder), {}];
  const address = (name) =>
    (linked[name] ??= asAddress(files[name].replace(/from "\.[^"]*?(\w+\.js)"/g, (_, other) => `from "${address(other)}"`)));
  document.head.append(Object.assign(document.createElement("style"), { textContent: files["figure.css"] }));
  return (name) => import(address(name));
}

const run = (code) =>
  new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: asAddress(code), onload })));

export const ours = (address) => (window.boundaryLabCode ??= download(address).then(link));
export const plotly = (address) => (window.boundaryLabPlotly ??= download(address).then(run));
