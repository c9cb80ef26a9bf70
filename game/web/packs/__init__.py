"""Making the site for a pack from a release. A page runs this too, to publish."""
