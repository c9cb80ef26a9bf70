"""A level on screen: the camera, John, and all else that is drawn over the ground."""
