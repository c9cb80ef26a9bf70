"""The parts of the page that the browser host is made of."""
