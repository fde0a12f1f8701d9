"""Two letters that one person would get at the same moment, made into one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from supplyline.mail.messages import Message, Section
from supplyline.mail.models import OptOut
from supplyline.mail.outbox import Draft


def joined(news: Sequence[Draft], sequels: Sequence[Draft]) -> list[Draft]:
    """Each reader's news rides in their sequel, whose key, kind, subject and question it keeps.

    They stay apart for someone who wants only one of the two kinds by email.
    """
    if not sequels:
        return list(news)
    opt_outs = OptOut.objects.filter(user__in=[draft.user for draft in sequels])
    stopped = set(opt_outs.values_list("user", "kind"))
    unjoined = {draft.user: draft for draft in news}
    drafts = []
    for sequel in sequels:
        first, reader = unjoined.get(sequel.user), sequel.user and sequel.user.pk
        if first and ((reader, first.kind) in stopped) == ((reader, sequel.kind) in stopped):
            del unjoined[sequel.user]
            drafts.append(replace(sequel, compose=partial(_compose, first, sequel)))
        else:
            drafts.append(sequel)
    return [*unjoined.values(), *drafts]


def _compose(first: Draft, second: Draft) -> Message:
    news, sequel = first.compose(), second.compose()
    small: dict[str, dict[str, None]] = {}
    for section in (*news.small_print, *sequel.small_print):
        small.setdefault(section.title, {}).update(dict.fromkeys(section.lines))
    return replace(
        sequel,
        paragraphs=[*news.paragraphs, *sequel.paragraphs],
        sections=[
            *sequel.main_sections,  # what is asked comes before news, which can be long
            *news.main_sections,
            *(Section(title, list(lines), is_small_print=True) for title, lines in small.items()),
        ],
        picture=sequel.picture or news.picture,
    )
