"""One module for each measure. Each has measure(session), which yields Markdown."""
