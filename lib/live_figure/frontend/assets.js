// The figure's style and plotly.js. This file imports nothing, so their download starts beside the figure's own code.

let assets = null;

const loaded = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });

// The address names the version, so a stored copy is always good, though the server doesn't say so.
async function loadPlotly(address) {
  const response = await fetch(address, { cache: loadPlotly.tried ? "reload" : "force-cache" });
  loadPlotly.tried = true;
  const code = await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).blob();
  await loaded("script", { src: URL.createObjectURL(new Blob([code], { type: "text/javascript" })) });
}

// Tries until it works: workshop Wi-Fi drops downloads.
async function insist(download) {
  for (;;) {
    try {
      return await download();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

export const load = (plotlyAddress) =>
  (assets ??= {
    styled: insist(() => loaded("link", { rel: "stylesheet", href: new URL("figure.css", import.meta.url).href })),
    plotly: insist(() => window.Plotly ?? loadPlotly(plotlyAddress)),
  });
