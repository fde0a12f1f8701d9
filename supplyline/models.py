from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that was sent, and its answer. `supplyline.repeats` keeps it for an hour."""

    sending = models.CharField(max_length=64, primary_key=True)  # a digest of all that was sent
    form = models.CharField(max_length=64, db_index=True)  # a digest of its token
    at = models.DateTimeField(default=timezone.now, db_index=True)
    sealed_answer = models.TextField(blank=True)  # empty while its view runs

    def __str__(self) -> str:
        return self.sending[:8]


class Whereabouts(models.Model):
    """Where this site last ran for real. There is one row, and it travels with a backup."""

    address = models.TextField(blank=True)
    computer = models.TextField(blank=True)
    folder = models.TextField(blank=True)
    folder_mark = models.TextField(blank=True)  # since every container's folder is /data
    is_copy = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.address
