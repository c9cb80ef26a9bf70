"""`python -m game` is `treasure-maze`."""

import sys

from game.cli import main

sys.exit(main())
