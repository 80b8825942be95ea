"""The HTML of the top bar, the cards and the start page. The browser only shows it."""
