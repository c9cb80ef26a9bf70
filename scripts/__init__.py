"""Scripts that make the sounds and the pictures in the docs."""
