import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from campaign.models import CalendarFeed
from supplyline.accounts import links, ownership, tokens
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Message, Section
from supplyline.mail.models import Letter
from supplyline.mail.tokens import tap_path

pytestmark = pytest.mark.django_db

OWNER, PASSWORD = "owner@example.org", "a long password"


@pytest.fixture(autouse=True)
def mail_server(settings):
    settings.MAIL_IS_SENT = True


def sign_up(address=OWNER):
    client = Client()
    client.post(reverse("account_signup"), {"name": "Sam", "email": address, "password1": PASSWORD})
    return client, get_user(client)


def last_message():
    return Letter.objects.latest("pk").message


def by_code(client, address=OWNER):
    client.post(reverse("account_request_login_code"), {"email": address})
    code = last_message().paragraphs[0].split()[-1]
    return client.post(reverse("account_confirm_login_code"), {"code": code}, follow=True)


def by_reset(client):
    client.post(reverse("account_reset_password"), {"email": OWNER})
    form = client.get(last_message().link.path).url
    return client.post(form, dict.fromkeys(("password1", "password2"), "my own one"), follow=True)


def change_address(client, address, password=PASSWORD):
    typed = {"email": address, "password": password, "action_add": ""}
    return client.post(reverse("account_email"), typed, follow=True)


@pytest.mark.parametrize("prove", [by_code, by_reset])
def test_the_owner_of_an_address_puts_out_whoever_signed_up_with_it(client, prove):
    first, user = sign_up("first@example.org")
    asking = Message("Order", [], [Section("Orders", ["Hold"], ["hold"])])
    outbox.post([outbox.Draft("asks", Kind.TURN_OPEN, lambda: asking, user)])
    tap = tap_path(Letter.objects.get(key="asks"), "hold")
    change_address(first, OWNER)
    token, link = tokens.issue(user=user, name="bot"), links.issue(user)
    feed = CalendarFeed.objects.create(user=user).path

    assert "signed out" in prove(client).text
    owner = get_user(client)
    assert (owner, ownership.is_proved(owner)) == (user, True)
    assert not get_user(first).is_authenticated
    assert not owner.check_password(PASSWORD)
    assert tokens.owner_of(token) is None
    assert [Client().get(path).status_code for path in (link, feed, tap)] == [410, 404, 404]


def test_a_code_costs_a_confirmed_account_nothing(client):
    phone, user = sign_up()
    phone.post(last_message().link.path)
    token = tokens.issue(user=user, name="bot")
    by_code(client)
    assert get_user(client) == get_user(phone) == tokens.owner_of(token) == user
    assert get_user(client).check_password(PASSWORD)


def test_a_confirmation_link_does_not_confirm_a_strangers_password(client):
    first, user = sign_up()
    path = last_message().link.path
    assert client.post(path).url.startswith(reverse("account_login"))
    assert not ownership.is_proved(user)
    by_code(client)
    assert not get_user(first).is_authenticated
    assert "Confirmed" in client.get(path, follow=True).text


def test_an_address_that_is_only_pending_gets_no_reset_and_its_code_takes_the_account(client):
    first, user = sign_up("first@example.org")
    ownership.prove(user=user)
    change_address(first, OWNER)
    before = Letter.objects.count()
    client.post(reverse("account_reset_password"), {"email": OWNER})
    assert Letter.objects.count() == before
    by_code(client)
    assert get_user(client).email == EmailAddress.objects.get().email == OWNER
    assert not get_user(first).is_authenticated


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_an_address_change_asks_for_the_password_and_tells_the_old_address(is_confirmed):
    client, user = sign_up()
    if is_confirmed:
        ownership.prove(user=user)
    Letter.objects.all().delete()
    for wrong in ("", "a guess"):
        assert set(change_address(client, "new@example.org", wrong).context["form"].errors) == {
            "password"
        }
    assert (User.objects.get().email, Letter.objects.count()) == (OWNER, 0)
    change_address(client, "new@example.org")
    assert "is changing" in Letter.objects.get(address=OWNER).subject


def test_a_reset_cancels_an_address_change(client):
    first, user = sign_up()
    ownership.prove(user=user)
    change_address(first, "new@example.org")
    by_reset(client)
    assert EmailAddress.objects.get().email == OWNER


def test_address_changes_cannot_mail_one_stranger_after_another():
    client, _user = sign_up()
    pages = [change_address(client, f"n{n}@example.org") for n in range(6)]
    assert "too often" in pages[-1].text
    assert User.objects.get().email == "n4@example.org"


def test_a_used_reset_link_says_so_and_offers_another(client):
    sign_up()
    by_reset(client)
    page = Client().get(last_message().link.path, follow=True).text
    assert "<h1>This link no longer works</h1>" in page
    assert reverse("account_reset_password") in page
