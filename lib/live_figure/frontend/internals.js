// All that the figure needs from behind Plotly's public interface. The version is pinned, and the browser
// tests compare the result with what an untouched plotly.js draws.

let redraws = 0;
const alreadyStyled = () => {};

// Plotly.react, without two passes that change nothing here.
export function redraw(plot, data, layout) {
  // Plotly styles a mark as it draws it. The revision makes it draw them all, and the uid keeps it from
  // reusing a line's elements for an area, where it would leave the line behind.
  const traces = data.map((trace, index) => ({ ...trace, uid: trace.mode + index }));
  const drawing = Plotly.react(plot, traces, { ...layout, datarevision: (redraws += 1) }, { staticPlot: true });
  const scatter = plot._fullData[0]?._module;
  if (scatter && scatter.style !== alreadyStyled) {
    scatter.style = alreadyStyled;
    // Attributes are listed only to prepare hover labels. Inherited ones can still be looked up.
    scatter.attributes = Object.create(scatter.attributes);
  }
  return drawing;
}

// The last step of Plotly.animate. Before it, animate checks every trace in the figure against the whole
// schema, moved or not, which costs ten times as much as the drawing and misses the frame.
export function moveTraces(plot, shapes) {
  if (!shapes.length) return;
  const layer = plot.querySelector(".scatterlayer");
  const stack = [...layer.children];
  for (const [index, shape] of shapes) {
    Object.assign(plot.data[index], shape);
    const trace = Object.assign(plot._fullData[index], shape, { _length: shape.x.length });
    const points = trace._module.calc(plot, trace);
    Object.assign(points[0], { trace, t: plot.calcdata[index][0].t });
    plot.calcdata[index] = points;
  }
  plot._fullLayout._basePlotModules[0].plot(plot, shapes.map(([index]) => index), { duration: 0 });
  // Plotly gathers the traces that it moved, which would lift shading above the points.
  stack.forEach((node, place) => layer.children[place] === node || layer.insertBefore(node, layer.children[place]));
}

// Where the axes enclose the marks, in pixels from the figure's corner.
export function plotArea(plot) {
  const { xaxis, yaxis } = plot._fullLayout ?? {};
  return xaxis ? { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length } : {};
}
