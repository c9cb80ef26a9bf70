"""What the editor does to more than a cell: rectangles, clips, symmetry and whole levels."""
