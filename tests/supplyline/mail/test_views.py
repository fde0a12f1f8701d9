import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse

from supplyline.mail import context, preferences
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import Letter, OptOut
from supplyline.mail.outbox import post
from supplyline.mail.rendering import as_email
from supplyline.mail.tasks import sweep
from tests.supplyline.mail.drafts import draft


@pytest.fixture
def client(client, red):
    client.force_login(red)
    return client


def test_the_inbox_pages_through_my_letters_newest_first(client, red, blue):
    post(draft(red, str(n), message=Message(f"<Letter {n}>", [])) for n in range(26))
    post([draft(blue, "theirs"), draft(red, "code", Kind.ACCOUNT)])
    first, second = (client.get(reverse("inbox"), {"page": n}).text for n in ("x", 2))
    assert first.count("&lt;Letter") == 25
    assert "&lt;Letter 0&gt;" in second
    assert "Turn 3 report" not in first + second


def test_only_its_owner_opens_a_letter_and_nobody_a_code(client, red, blue):
    post([draft(blue, "theirs"), draft(red, "code", Kind.ACCOUNT)])
    for letter in Letter.objects.all():
        url = reverse("letter", args=[letter.pk])
        assert (client.get(url).status_code, client.post(url).status_code) == (404, 404)
        assert Client().get(url).url.startswith(reverse("account_login"))


def test_reading_is_recorded_by_post(client, red, blue):
    post([draft(red, "a"), draft(red, "b"), draft(blue, "c")])
    url = reverse("letter", args=[Letter.objects.get(key="a").pk])
    assert "Cap Corse" in client.get(url).text
    assert Letter.objects.unread().count() == 3
    assert client.post(url, headers={"HX-Request": "true"})["HX-Redirect"] == url
    assert Letter.objects.unread().count() == 2
    client.post(reverse("mark_all_read"))
    assert Letter.objects.unread().get().user == blue


def test_the_unread_count_takes_one_query_and_only_if_shown(rf, red, django_assert_num_queries):
    post([draft(red)])
    request = rf.get("/")
    request.user = red
    with django_assert_num_queries(0):
        unread = context.unread(request)["unread"]
    with django_assert_num_queries(1):
        assert unread() == unread() == 1


def test_preferences_stop_email_but_not_the_inbox_or_codes(client, red, smtp):
    post(draft(red, kind.value, kind, Message(kind.value, [])) for kind in Kind)
    client.post(reverse("mail_preferences"), {"kinds": ["retreat", "nonsense"]})
    sweep()
    assert {email["Subject"] for email in smtp.received} == {"retreat", "account", "receipt"}
    assert Letter.objects.inbox(red).count() == len(Kind) - 1 == len(preferences.OPTIONAL) + 1
    assert client.get(reverse("mail_preferences")).text.count("checked") == 1


@pytest.mark.parametrize("has_account", [True, False])
def test_one_click_unsubscribes_someone_signed_out(red, smtp, has_account):
    def invite(key):
        post([draft(red if has_account else None, key, Kind.INVITATION, address=red.email)])
        sweep()
        return len(smtp.received)

    invite("first")
    [email] = smtp.received
    assert email["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    header = dict(email.raw_items())["List-Unsubscribe"].strip()
    assert header.startswith("<https://club.example/")
    path = header.removeprefix("<https://club.example").removesuffix(">")
    provider = Client(enforce_csrf_checks=True)
    assert "Stop these emails" in provider.get(path).text
    assert provider.post(path[:-2] + "/").status_code == 404
    assert not OptOut.objects.exists()
    for _ in range(2):
        assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert invite("second") == 1
    provider.post(path, {"resume": ""})
    assert invite("third") == 2


def test_an_opt_out_follows_its_address_into_an_account(red):
    OptOut.objects.create(address=red.email, kind=Kind.INVITATION)
    EmailAddress.objects.create(user=red, email=red.email, verified=True)
    assert Kind.INVITATION not in preferences.wanted_kinds(red)


def test_one_click_is_not_offered_over_plain_http(red, settings):
    settings.SITE_URL = "http://club.lan"
    post([draft(red)])
    headers = as_email(Letter.objects.get()).extra_headers
    assert "List-Unsubscribe" in headers and "List-Unsubscribe-Post" not in headers
