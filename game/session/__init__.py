"""Play, editing and stored progress, apart from any screen. It never imports pygame."""
