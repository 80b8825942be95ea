"""The live figure: what is sent to the browser, the Plotly renderer and the JavaScript that shows it."""
