"""Opening, importing, saving and sharing."""
