"""The game in a page, on Pyodide."""
