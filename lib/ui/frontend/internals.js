// All that the figure needs from behind Plotly's public interface. The version is pinned, and the browser
// tests compare a moved figure with a freshly drawn one.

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
