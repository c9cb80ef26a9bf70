"""The ideas that a mistake can teach, each of which carries over to other levels."""

from enum import StrEnum, auto


class Motif(StrEnum):
    """The lesson of a mistake. The values are the names that `score --json` gives."""

    END_IN_LONGEST_DEAD_END = auto()
    FINISH_FAR = auto()
    LOOP_ONCE = auto()
    TAKE_AS_YOU_PASS = auto()
    LEAVE_FOR_LATER = auto()
    SWEEP = auto()
    KEY_FIRST = auto()
    GATE_AS_BRAKE = auto()
    RIDE_IS_SHORTER = auto()
    TUNNEL_IS_SHORTER = auto()
    ONE_WAY = auto()
    SHORTEST_WALK = auto()
    COUNT_BOTH = auto()  # for a mistake that no other motif explains

    @property
    def title(self) -> str:  # type: ignore[override]  # in place of `str.title`
        """Its name, as a heading."""
        return _WORDS[self][0]

    @property
    def sentence(self) -> str:
        """The idea, in words that hold on any level."""
        return _WORDS[self][1]


_WORDS = {
    Motif.END_IN_LONGEST_DEAD_END: (
        "End in the longest dead end",
        "You walk every dead end twice except the last, so save the longest for last.",
    ),
    Motif.FINISH_FAR: (
        "Finish far away",
        "You never walk back from the last chest, so end where that walk would be longest.",
    ),
    Motif.LOOP_ONCE: (
        "Go round the loop once",
        "When chests lie round a loop, pick the way round that saves you from doubling back.",
    ),
    Motif.TAKE_AS_YOU_PASS: (
        "Take it as you pass",
        "Fetch a chest before you move on, or you will have to walk back for it.",
    ),
    Motif.LEAVE_FOR_LATER: (
        "Leave it for later",
        "Don't go out of your way for a chest if your route comes closer to it later.",
    ),
    Motif.SWEEP: (
        "Sweep from one end",
        "Take a row of chests in one sweep, starting from its nearer end.",
    ),
    Motif.KEY_FIRST: (
        "Fetch the key first",
        "Get the key early, so that its gate is open when you want to go through.",
    ),
    Motif.GATE_AS_BRAKE: (
        "Keep the gate as a brake",
        "A shut gate stops a ride, so leave its key until you have made that stop.",
    ),
    Motif.RIDE_IS_SHORTER: (
        "The ride is shorter",
        "A ride is one step however far it goes, so count steps, not distance.",
    ),
    Motif.TUNNEL_IS_SHORTER: (
        "The tunnel is shorter",
        "A tunnel's two ends are one step apart, so what looks far may be near.",
    ),
    Motif.ONE_WAY: (
        "Ask how you get back",
        "The way back may be much longer than the way there, or missing, so check before you go.",
    ),
    Motif.SHORTEST_WALK: (
        "Take the shortest way",
        "Pick your next chest, and trace the shortest way to it before you move.",
    ),
    Motif.COUNT_BOTH: (
        "Count both plans",
        "Two orders can look equally good, so add up the walks in which they differ.",
    ),
}
