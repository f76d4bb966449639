"""Parts of a page that are drawn once and kept, for one viewer."""

from collections.abc import Callable
from sys import getsizeof

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from tirada.table.views.journal.models import EntryPage, EntryView
from tirada.table.views.reader import CampaignReader


@pass_context
def kept(
    context: Context, name: str, *about: object, lasting: bool = False, caller: Callable[[], str]
) -> Markup:
    """`{% call kept(name, ...) %}` draws its body again only when the campaign or `about` changes.

    The body must not read the journal, nor anything of the request that isn't in `about`. It may
    have forms: only what lies between their `guard`s is kept, so the cache holds no token.
    A `lasting` body outlasts the campaign's changes, so all that it reads is in `about` too.
    """
    if (reader := context["reader"]) is None:
        return Markup(caller())
    guard = str.__str__(context["guard"])
    pieces = reader.keep(
        ("part", context["ctx"].path, name),
        lambda: str.split(caller(), guard),
        lambda pieces: sum(map(getsizeof, pieces)),
        lasting,
        about,
    )
    return Markup(guard.join(pieces))


def kept_entries(
    reader: CampaignReader, page: EntryPage, now: float, draw: Callable[[EntryView, bool], Markup]
) -> Callable[[list[EntryView]], Markup]:
    """Gives the HTML of any of them. It lasts as long as the journal gives the very same view."""

    def drawn(entry: EntryView) -> tuple[EntryView, Markup]:
        # With its view, so that no other takes that `id` meanwhile.
        return entry, draw(entry, entry.is_just_made(now))

    found = reader.keep_each(
        ("html", page.entries[0].scene, page.has_later and page.entries[0].id),
        {(id(entry), entry.is_just_made(now)): entry for entry in page.entries},
        drawn,
        lambda _, made: getsizeof(made[1]) + 400,
    )
    by_id = {entry.id: html for entry, html in found}
    return lambda entries: Markup("".join([by_id[entry.id] for entry in entries]))
