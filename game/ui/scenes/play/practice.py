"""Try one like this: from a review's motif to a small level about it."""

from game.session.modes import Practice, fresh_seed
from game.solver import Motif
from game.ui.scenes.base.dialogs import Waiting
from game.ui.scenes.base.scene import Context


def try_one_like(context: Context, motif: Motif) -> None:
    """Plays a new practice level over the scene that is up, to which it leads back."""
    Waiting(context, Practice.of(motif, fresh_seed()), context.go.play).open()
