import pytest
from django.urls import reverse

from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import DeliveryState, Letter
from supplyline.mail.outbox import post
from tests.supplyline.mail.drafts import draft

LETTERS = "admin:mail_letter_changelist"


@pytest.fixture
def client(client, db):
    client.force_login(User.objects.create_superuser("admin@example.org", name="Admin"))
    return client


def test_the_admin_sees_only_envelopes(client, red):
    post([draft(red, "ambush", topic="ambush", message=Message("ambush", ["ambush"]))])
    detail = reverse("admin:mail_letter_change", args=[Letter.objects.get().pk])
    for url in (reverse(LETTERS), reverse(LETTERS) + "?state__exact=waiting", detail):
        page = client.get(url).text
        assert red.email in page
        assert "ambush" not in page
    assert red.email not in client.get(reverse(LETTERS), {"q": "ambush"}).text
    for lookup in ("subject", "subject__contains", "key__startswith", "body__icontains"):
        assert client.get(reverse(LETTERS), {lookup: "a"}).status_code == 400
    assert client.post(detail, {"address": "admin@example.org"}).status_code == 403


def test_retry_now_takes_only_letters_that_are_stuck(client, red):
    post([*(draft(red, state.value) for state in DeliveryState), draft(red, "code", Kind.ACCOUNT)])
    for state in DeliveryState:
        Letter.objects.filter(key=state).update(state=state, due_at="2999-01-01T00:00Z")
    Letter.objects.filter(key="code").update(state=DeliveryState.REFUSED, body={})
    everything = list(Letter.objects.values_list("pk", flat=True))
    client.post(reverse(LETTERS), {"action": "retry_now", "_selected_action": everything})
    assert {letter.key for letter in Letter.objects.due()} == {"waiting", "refused"}
