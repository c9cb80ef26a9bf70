"""The parts of the editor's screen."""
