"""What makes a level good: its best orders, idle pieces and traps, and what a change would do."""
