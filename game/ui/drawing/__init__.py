"""Pictures: colours, sprites, text, the board and John."""
