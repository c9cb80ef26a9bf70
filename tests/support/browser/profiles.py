"""The Chromium that the tests share, and its profiles, set up to start the game with least work."""

from contextlib import ExitStack, contextmanager

from tests.support.browser.browsing import (
    DESKTOP,
    Player,
    chromium,
    launch_options,
    wait_until_stored,
)

# Storing the site for a next visit takes as long again as starting it.
NO_NEXT_VISIT = """
if (navigator.serviceWorker) {
  navigator.serviceWorker.register = () => Promise.reject("no next visit");
}
"""
# V8 shares a WebAssembly module's machine code within a process, for as long as a page holds it.
HOLD_WEBASSEMBLY = """async () => {
  window.held = [];
  for (const name of await caches.keys())
    for (const response of await (await caches.open(name)).matchAll())
      if (response.headers.get("Content-Type") == "application/wasm")
        held.push(await WebAssembly.compileStreaming(response));
}"""
# Each new profile would load two pages for its address bar, which cost a third of a test, and start
# a spare process. This flag takes the place of Playwright's own, so the rest are those of its list
# that bear on these tests.
UNWANTED_FEATURES = """
WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup SpareRendererForSitePerProcess
AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
OptimizationHints PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning
"""
NO_EXTRAS = "--disable-features=" + ",".join(UNWANTED_FEATURES.split())
# Most pages close before optimising Python's WebAssembly has paid for itself.
NO_OPTIMISING = "--js-flags=--liftoff-only"
ONE_PROCESS_A_PROFILE = "--process-per-site"


class SharedChromium:
    """Launched when it is first needed, and again if it is needed after `close`."""

    def __init__(self):
        self._opened = ExitStack()
        self._browser = self._holder = None

    @property
    def browser(self):
        if self._browser is None:
            flags = [NO_EXTRAS, NO_OPTIMISING, ONE_PROCESS_A_PROFILE]
            self._browser = self._opened.enter_context(chromium(flags=flags))
        return self._browser

    def close(self):
        self._browser = self._holder = None
        self._opened.close()

    @contextmanager
    def new_profile(self, returning=False, optimising=False, tabs_apart=False, **device):
        """A profile that has seen no site. It stores one only if it is `returning`. If it is
        `optimising`, it runs WebAssembly as players' browsers do, which is slower to start, and
        twice as fast from then on. With `tabs_apart`, each of its tabs has its own process."""
        with ExitStack() as opened:
            browser = self.browser
            if optimising or tabs_apart:
                options = launch_options(NO_EXTRAS, *([] if optimising else [NO_OPTIMISING]))
                browser = opened.enter_context(browser.browser_type.launch(**options))
            context = opened.enter_context(browser.new_context(**(DESKTOP | device)))
            if not returning:
                context.add_init_script(NO_NEXT_VISIT)
            yield context

    @contextmanager
    def warm_profile(self, url):
        """A desktop profile that has a site and its snapshot stored, and no records. It is the
        same profile each time, so the site must be the same too."""
        if self._holder is None:
            self._holder = self._store_site(url)
        self._holder.evaluate("localStorage.clear()")
        context = self._holder.context
        try:
            yield context
        finally:
            for page in context.pages:
                if page is not self._holder:
                    page.close()

    def _store_site(self, url):
        """Visits a site in a new profile, and returns a page of it that does not run the game."""
        context = self.browser.new_context(**DESKTOP)
        player = Player(context, url)
        wait_until_stored(player)
        holder = context.new_page()
        holder.goto(f"{url}NOTICES.txt")
        holder.evaluate(HOLD_WEBASSEMBLY)
        player.page.close()
        assert not player.errors
        return holder
