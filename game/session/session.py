"""One player's levels and everything that is stored for them."""

from game.maze import Level
from game.maze.packs import Pack
from game.session.job_queue import JobQueue
from game.session.shelf import Shelf, Shelved, grids_of
from game.session.store import exports, migrations
from game.session.store.dailies import Dailies
from game.session.store.drafts import Drafts
from game.session.store.endless import EndlessStore
from game.session.store.intros import Intros
from game.session.store.milestones import Milestones
from game.session.store.places import Places
from game.session.store.progress import Progress
from game.session.store.records import Records, Storage
from game.session.store.settings import Settings
from game.solver import Plan


class Session:
    is_play_through = False  # whether it is a designer's trial of a pack, and is thrown away

    def __init__(self, storage: Storage, pack: Pack, address: str = "") -> None:
        """`address` is where the game is served. Games at several may share one storage."""
        self.own_pack = pack  # the site's; `pack` is the one being played
        self._address = address
        self.notices: list[str] = []  # what the player has yet to be told
        self.outdated_notice = ""  # one that was told, and is to be taken off the screen
        self.records = Records(storage, self.notices.append)
        self.settings = Settings(self.records)
        self.drafts = Drafts(self.records)
        self.shelf = Shelf(self.records, f"{address} {pack.name}")
        # Levels named on the command line always come first.
        self._enter(None if pack.live else self.shelf.playing())
        self.dailies = Dailies(self.records)
        self.endless = EndlessStore(self.records)
        self.pars: dict[Level, Plan] = {}  # a cache of the pars found by `StarTotals`
        self.jobs = JobQueue()  # these run only while the top scene has no job
        migrations.migrate(self.records)
        self.jobs.start("dailies", migrations.restore_daily_grids(self.records))

    def switch_pack(self, shelved: Shelved | None) -> None:
        """Turns to a pack on the shelf, or with None to the site's own, for later visits too."""
        self.shelf.note_playing(shelved)
        self._enter(shelved)

    def solved_in(self, shelved: Shelved) -> int:
        """How many levels of a pack on the shelf the player has solved."""
        progress = self._progress_in(shelved)
        return sum(progress.best(entry.level) is not None for entry in shelved.pack.entries)

    def _progress_in(self, shelved: Shelved) -> Progress:
        return Progress(self.records, shelved.key, grids_of(shelved.pack))

    def _enter(self, shelved: Shelved | None) -> None:
        self.shelved = shelved
        self.pack = shelved.pack if shelved else self.own_pack
        self.progress = self._progress_in(shelved) if shelved else Progress(self.records)
        game_id = shelved.key if shelved else f"{self._address} {self.pack.name}"
        self.places = Places(self.records, game_id)
        self.milestones = Milestones(self.records, self.progress, game_id)
        self.intros = Intros(self.records, game_id)

    def import_progress(self, export: bytes) -> str:
        """Adds an export to what is stored, and says what it brought. Raises InputError."""
        changed = exports.import_records(self.records, export)
        self.settings.sync()
        self.jobs.start("dailies", migrations.restore_daily_grids(self.records))
        return exports.summary(changed)
