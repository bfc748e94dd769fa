"""No secret of an adventure in Markdown reaches a player or a spectator."""

from paravent import storage
from paravent.core.model.seat import Seat
from paravent.seats.session import Session
from tests.core.playing import Evening
from tests.markdown.test_aloud import SECRETS
from tests.markdown.tools import draft_of
from tests.secrets.outputs import everything_of

LETTER = "---\nkiller: zqmark\n---\n# Letter\nCome alone. %%zqmark%%\n## Secret\nzqmark\n"


def test_only_the_gm_reads_what_is_not_read_aloud():
    evening = Evening("hero Ana life=30", system="generic")
    closed = [body for body in SECRETS if body != "> Hall. %% zqmark"]
    rooms = "".join(f"## {n}. Room\n\n{body}\n\n" for n, body in enumerate(closed, 1))
    draft = draft_of(LETTER + rooms, "generic")
    secret = next(part for part in draft.parts if part.name == "Secret")
    draft.set_role(secret, "above", draft.parts[0])
    assert storage.import_into(evening.table, Seat(), draft).ok
    for line in (*(f"go {n}. Room" for n in range(1, len(closed) + 1)), "page Letter reveal"):
        assert evening.table.execute(line, Seat()).ok
    for seat in (evening.seat("Ana"), Seat("spectator")):
        known = everything_of(Session(evening.table, seat, "en"))
        assert ("Come alone" in known, "Hall." in known, "zqmark" in known) == (True, True, False)
