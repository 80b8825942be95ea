"""Everything the pages, the handouts and the tests share."""
