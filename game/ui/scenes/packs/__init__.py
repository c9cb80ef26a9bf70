"""Making packs, and opening them. A page fetches these only when they are first needed."""
