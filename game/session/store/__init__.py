"""What is stored for the player: records, their schema, merging, exports and migrations."""
