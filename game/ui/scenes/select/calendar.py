"""The daily mazes, a month a page, with results and streaks."""

from datetime import date
from functools import partial
from math import ceil

from pygame import FRect

from game.maze import Level, Move, counted
from game.session.star_totals import StarTotals
from game.session.store.dailies import MOST_DAYS_AHEAD, ONE_DAY, today
from game.solver import Job
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.looks import other_palette
from game.ui.drawing.theme import FAINT, GOLD
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.scenes.select.extra_modes import play_daily
from game.ui.scenes.select.main_menu import MainMenu
from game.ui.widgets.actions import ACCEPT_KEYS, BACK_KEYS, Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, grid
from game.ui.widgets.day_card import DayCard
from game.ui.widgets.figures import Figure, draw_figures
from game.ui.widgets.frame import TITLE_SIZE
from game.ui.widgets.gestures import Drag
from game.ui.widgets.pager import Pager, heading_in

WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
WEEK, MONTHS = len(WEEKDAYS), 12
ABOUT = "Mazes grow harder from Monday to Sunday. A past day can be played, but joins no streak."
MARGIN, LEAST_TITLE = 3, 12
DAY_GAP, WIDEST_DAY, TALLEST_DAY = 0.5, 120, 92
FIGURE_HEIGHT, FIGURES_WIDTH, WEEKDAYS_HEIGHT = 52, 150, 18
LEAST_HEIGHT_FOR_NOTE = 480


class Calendar(Screen):
    def __init__(self, context: Context, day: date) -> None:
        """It opens on a day's month."""
        super().__init__(context, other_palette(context.session.pack.info))
        self._opened_on = day
        self._pager = Pager(_page_of(today()) + 1, self.scroller, self._show_month, wraps=False)
        self._pager.page = _page_of(day)
        self._star_totals = StarTotals(self.session)
        self._grids: dict[date, Level] = {}  # of the solved days that have been looked up

    def sync(self) -> None:
        self.palette = other_palette(self.session.pack.info)
        self._today = today()
        self._streaks = self.session.dailies.streaks()
        ahead = (self._today + days * ONE_DAY for days in range(MOST_DAYS_AHEAD + 1))
        self._latest = max(filter(self.session.dailies.is_open, ahead))  # the last to offer
        self._pager.pages = max(_page_of(self._latest), self._pager.page) + 1
        self._show_month()

    def enter(self) -> None:
        if opened_on := self.button(_day_id(self._opened_on)):
            self.scroller.reveal(opened_on)

    def _show_month(self) -> None:
        year, month = divmod(self._pager.page, MONTHS)
        self._first, dailies = date(year + 1, month + 1, 1), self.session.dailies
        days = (self._first + number * ONE_DAY for number in range(31))
        self._days = [day for day in days if day.month == self._first.month]
        self._on_time = {
            day: dailies.is_on_time(day) for day in self._days if dailies.is_solved(day)
        }
        self.jobs.start("results", self._look_up(list(self._on_time)))

    def _look_up(self, days: list[date]) -> Job[None]:
        yield from self.session.jobs.drain()  # which may be migrating these results
        for day in days:
            if run := self.session.dailies.first_run(day):
                self._star_totals.look_up([run.level])
                self._grids[day] = run.level
                yield from self._star_totals.rate([run.level])
                self.refresh()
            yield

    # Input.

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        if self.button(self.focus):
            super().move(move, shift, repeat)
        else:
            day = self._opened_on if self._opened_on in self._days else self._first
            self.focus_on(_day_id(day))

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        if not cancelled:
            self._pager.turn(drag.pages_turned)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        corners = [
            Action("back", "Back", partial(self.go.close, self), "close", BACK_KEYS),
            Action("menu", "Menu", opener(MainMenu, self.context, []), "menu"),
        ]
        play = partial(play_daily, self.context, self._today)
        tools = [Action("today", "Today", play, "play", ("t", *ACCEPT_KEYS), primary=True)]
        frame = self.arrange_frame(canvas, "", corners, tools)
        note = ABOUT if canvas.rect.height >= LEAST_HEIGHT_FOR_NOTE else ""
        self.middle, about = self.arrange_note(canvas, note, FAINT)
        self._heading = heading_in(frame.title)
        self._cards = self._arrange_days()
        days = [button for _, button in self._cards]
        arrows = self._pager.arrows(self._heading, "month", "month")
        return [*days, *arrows, *frame.tools, *about, *frame.corners]

    def _arrange_days(self) -> list[tuple[DayCard, Button]]:
        """The figures are over the days, or beside them on a screen that is low and wide."""
        area = self.middle.inflate(-2 * MARGIN, -2 * MARGIN)
        blanks = self._first.weekday()
        weeks = ceil((blanks + len(self._days)) / WEEK)
        least = TOUCH + DAY_GAP
        is_low = area.height < FIGURE_HEIGHT + WEEKDAYS_HEIGHT + weeks * least
        self._beside = is_low and area.width >= FIGURES_WIDTH + WEEK * least
        over, left = (0, FIGURES_WIDTH) if self._beside else (FIGURE_HEIGHT, 0)
        width = min((area.width - left) / WEEK, WIDEST_DAY)
        room = (area.height - over - WEEKDAYS_HEIGHT) / weeks
        height = max(min(room, TALLEST_DAY, 1.4 * width), least)
        whole = FRect(0, 0, left + WEEK * width, over + WEEKDAYS_HEIGHT + weeks * height)
        whole.midtop = area.centerx, area.top + max(area.height - whole.height, 0) / 2
        self._figures_box = FRect(whole.topleft, (left or whole.width, over or area.height))
        self._weekdays = FRect(whole.left + left, whole.top + over, WEEK * width, WEEKDAYS_HEIGHT)
        block = FRect(self._weekdays.bottomleft, (WEEK * width, weeks * height))
        self.scroller.place(self.middle, block.bottom - self.middle.top)
        places = grid(weeks * WEEK, block, WEEK, DAY_GAP)[blanks:]
        return [self._day(day, place) for day, place in zip(self._days, places, strict=False)]

    def _day(self, day: date, place: FRect) -> tuple[DayCard, Button]:
        result, stars, has_medal = None, None, False
        if level := self._grids.get(day):
            result, stars = self._star_totals.results[level], self._star_totals.stars(level)
            has_medal = self._star_totals.has_medal(level)
        solved, on_time = day in self._on_time, self._on_time.get(day, False)
        card = DayCard(
            day, self._today, day <= self._latest, solved, on_time, result, stars, has_medal
        )
        label = f"{day:%A} {day.day} {day:%B}"
        play = partial(play_daily, self.context, day)
        action = Action(_day_id(day), label, play, enabled=card.is_open, value=card.standing)
        return card, self.scroller.button(action, ButtonStyle.OWN, place)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.middle, self.palette.bar)
        with canvas.clipped(self.middle):
            self._paint_figures(canvas)
            columns = grid(WEEK, self.scroller.shifted(self._weekdays), WEEK, DAY_GAP)
            for name, column in zip(WEEKDAYS, columns, strict=True):
                canvas.text(name[:3], column.center, 12, FAINT)
            # The ring round the day in focus lies over its neighbours.
            for card, button in sorted(self._cards, key=lambda day: day[1].action.id == self.focus):
                self.draw_ring(canvas, button._replace(place=button.place.inflate(-2, -2)))
                card.draw(canvas, button.place, self.palette)

    def _paint_figures(self, canvas: Canvas) -> None:
        figures = self._figures()
        if self._beside:
            rows = grid(len(figures), self._figures_box.inflate(0, -FIGURE_HEIGHT), columns=1)
            for figure, row in zip(figures, rows, strict=True):
                draw_figures(canvas, row, [figure])
        else:
            draw_figures(canvas, self.scroller.shifted(self._figures_box), figures)

    def _figures(self) -> list[Figure]:
        current, longest = self._streaks
        past = [day for day in self._days if day <= self._latest]
        return [
            Figure("Streak", str(current), GOLD, "flame" if current else ""),
            Figure("Longest", str(longest)),
            Figure("Solved", f"{len(self._on_time)}/{len(past)}"),
        ]

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        box = self._heading.inflate(-2 * TOUCH - GAP, 0)
        canvas.fit(self._month(), box, TITLE_SIZE, least=LEAST_TITLE)

    def status(self) -> str:
        current, longest = self._streaks
        solved = f"{counted(len(self._on_time), 'day')} solved"
        return f"Calendar. {self._month()}: {solved}. Streak {current}, longest {longest}."

    def _month(self) -> str:
        return f"{self._first:%B} {self._first.year}"


def calendar_action(context: Context, day: date) -> Action:
    """Opens the calendar on a day's month."""
    return Action(
        "calendar", "Calendar", lambda: context.go.open(Calendar(context, day)), "calendar"
    )


def _page_of(day: date) -> int:
    """Months are numbered from January of the year 1."""
    return (day.year - 1) * MONTHS + day.month - 1


def _day_id(day: date) -> str:
    return f"day {day}"
