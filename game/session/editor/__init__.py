"""Making a level: strokes, the analysis that follows them, saving, and importing."""
