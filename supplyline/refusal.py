"""A write that may not be made, and the one way in which a page says so."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest


class Refused(Exception):
    """Its message is fit to show to whoever asked for the write."""


class RefusalShown:
    """A refusal ends its block, and becomes an error on a form or a message on the next page.

    It can also be handed to a function, or read from `text`.
    """

    def __init__(
        self,
        on: BaseForm | HttpRequest | Callable[[str], None] | None = None,
        field: str | None = None,
    ) -> None:
        self.on, self.field, self.text = on, field, ""

    def __enter__(self) -> "RefusalShown":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if not isinstance(error, Refused):
            return False
        self.text = str(error)
        if isinstance(self.on, BaseForm):
            self.on.add_error(self.field, self.text)
        elif isinstance(self.on, HttpRequest):
            messages.error(self.on, self.text)
        elif self.on is not None:
            self.on(self.text)
        return True
