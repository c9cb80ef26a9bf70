"""The parts of the screens on which a pack is made."""
