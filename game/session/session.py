"""One player's levels and everything that is stored for them."""

from game.maze import Level
from game.maze.packs import Pack
from game.session.job_queue import JobQueue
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
    def __init__(self, storage: Storage, pack: Pack, address: str = "") -> None:
        """`address` is where the game is served. Games at several may share one storage."""
        self.pack = pack
        self.notices: list[str] = []  # what the player has yet to be told
        self.outdated_notice = ""  # one that was told, and is to be taken off the screen
        self.records = Records(storage, self.notices.append)
        self.progress = Progress(self.records)
        self.settings = Settings(self.records)
        self.drafts = Drafts(self.records)
        game_id = f"{address} {pack.name}"
        self.places = Places(self.records, game_id)
        self.milestones = Milestones(self.records, self.progress, game_id)
        self.intros = Intros(self.records, game_id)
        self.dailies = Dailies(self.records)
        self.endless = EndlessStore(self.records)
        self.pars: dict[Level, Plan] = {}  # a cache of the pars found by `StarTotals`
        self.jobs = JobQueue()  # these run only while the top scene has no job
        migrations.migrate(self.records)
        self.jobs.start("dailies", migrations.restore_daily_grids(self.records))

    def import_progress(self, export: bytes) -> str:
        """Adds an export to what is stored, and says what it brought. Raises InputError."""
        changed = exports.import_records(self.records, export)
        self.settings.sync()
        self.jobs.start("dailies", migrations.restore_daily_grids(self.records))
        return exports.summary(changed)
