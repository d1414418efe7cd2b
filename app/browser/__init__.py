"""The browser host: the application under Pyodide, in a Web Worker of the static site."""
