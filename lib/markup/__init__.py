"""HTML that all pages share. It is built with htpy, which escapes whatever is not Markup."""
