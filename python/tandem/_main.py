"""A script's life in a run."""

import contextlib
import io
import signal
import sys
import traceback
from pathlib import Path

from ._link import Link
from ._scheduler import Scheduler
from ._script import Script
from ._wire import to_bytes, wire


def run(script: Script) -> None:
    """Serves the run that started this program, until that ends."""
    if not isinstance(script, Script):
        raise TypeError(f"tandem.run takes an instance, as in tandem.run(MyAgent()), and was given {script!r}")
    if len(sys.argv) != 3:
        raise SystemExit(f"{sys.argv[0]}: name this program in a scenario, and `tandem run` starts it")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The launcher ends the run.
    with contextlib.closing(Link(sys.argv[1], sys.argv[2])) as link:
        try:
            with contextlib.redirect_stdout(_Log(link)) as log:
                _serve(script, link, log)
        except Exception as error:
            link.crash(_describe(error))
            raise SystemExit(1) from None


def _serve(script: Script, link: Link, log: "_Log") -> None:
    role = wire.ScriptSetup.Role.Name(link.setup.role)
    if role not in script._ROLES:
        raise TypeError(f"the scenario names this program as its {role.lower()}, and {type(script).__name__} cannot be one")
    joins = wire.Membership.AGENT_JOINS if role == "AGENT" else wire.Membership.SERVICE_JOINS
    link.post(wire.Envelope(membership=wire.Membership(kind=joins)))
    scheduler = Scheduler()
    script._attach(link, scheduler)
    script._begin()
    wake: int | None = 0
    has_begun = False
    while True:
        word, mail = link.exchange(wire.ToHub(**{"yield": wire.Yield(wake=wake)}))
        if word.close:
            return
        if word.HasField("turn"):
            scheduler.now = word.turn
            if not has_begun:  # So that its behaviours are there for its first mail.
                has_begun = True
                scheduler.run()
            for parcel in mail:
                script._receive(parcel)
            wake = scheduler.run()
            log.end_line()


def _describe(error: Exception) -> str:
    ours = str(Path(__file__).parent)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    hint = " (time is simulated here: await tandem.sleep, not asyncio)" if "event loop" in str(error) else ""
    return f"{type(error).__name__}: {error}{hint}\n{''.join(traceback.format_list(frames))}".rstrip()


class _Log(io.StringIO):
    """Puts what `print` writes in the run's output, in order with everything else."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._unfinished = ""

    def write(self, text: str) -> int:
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        for line in lines:
            self._link.post(wire.Envelope(line=wire.Line(text=to_bytes(line))))
        return len(text)

    def end_line(self) -> None:
        """Any turn may be the last in which something can be sent."""
        if self._unfinished:
            self.write("\n")
