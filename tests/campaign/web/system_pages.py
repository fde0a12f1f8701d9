"""The system editor, used as a browser would use it."""

from django.urls import reverse


class Editor:
    def __init__(self, club, who=None):
        self.club, self.client = club, club.client(who or club.arbiter)
        self.home = reverse("system_editor", args=[club.id])

    def url(self, address):
        return reverse("system_part", args=[self.club.id, address])

    def form(self, address):
        """What the page would send if nothing were touched."""
        page = self.client.get(self.url(address))
        values = {field.name: field.value() for field in page.context["form"]}
        sent = {name: v for name, v in values.items() if v is not None and v is not False}
        return sent | {"version": page.context["version"]}

    def save(self, address, fields=(), **more):
        return self.client.post(
            self.url(address), self.form(address) | dict(fields) | more, follow=True
        )

    def act(self, do):
        version = self.client.get(self.home).context["version"]
        return self.client.post(self.home, {"do": do, "version": version}, follow=True)

    def upload(self, **fields):
        url = reverse("system_upload", args=[self.club.id])
        fields["version"] = self.client.get(url).context["version"]
        return self.client.post(url, fields, follow=True)
