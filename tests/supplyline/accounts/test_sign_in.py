import re
from html import unescape

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.db import IntegrityError
from django.urls import reverse

from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email

pytestmark = pytest.mark.django_db

NEWCOMER = {"name": "Blue", "email": "Blue@Example.org", "password1": "a long password"}


def submit(client, page, fields):
    """Send the page's form as a browser would, with its action and its `next`."""
    form = re.search(r'<form class="card".*?</form>', page.text, re.DOTALL)[0]
    hidden = re.search(r'name="next" value="(.*?)"', form)
    action = re.search(r'action="(.*?)"', form)[1]
    return client.post(action, {**fields, **({"next": unescape(hidden[1])} if hidden else {})})


def follow(client, page, label):
    link = re.search(rf'href="([^"]*)">(?:(?!</a>).)*?{label}', page.text, re.DOTALL)
    return client.get(unescape(link[1]))


def start_again(client, page):
    wanted = re.findall(r'name="next"\s+value="(.*?)"', page.text.partition("</main>")[0])[-1]
    return client.post(reverse("account_logout"), {"next": unescape(wanted)}, follow=True)


def last_letter():
    return Letter.objects.latest("pk")


def test_signing_up_needs_no_mail_server_and_keeps_next(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr-CA"
    page = client.get(reverse("account_signup"), {"next": "/join/abc/"})
    assert submit(client, page, {**NEWCOMER, "time_zone": "Europe/Paris"}).url == "/join/abc/"
    user = get_user(client)
    assert (user.name, user.email) == ("Blue", "blue@example.org")
    assert (user.language, user.time_zone) == ("fr", "Europe/Paris")
    assert not Letter.objects.exists()


def test_with_a_mail_server_a_newcomer_can_confirm_their_address(client, settings):
    settings.MAIL_IS_SENT = True
    client.post(reverse("account_signup"), NEWCOMER)
    path = last_letter().message.link.path
    assert client.get(path).status_code == 200
    assert not EmailAddress.objects.get().verified
    client.post(path)
    assert EmailAddress.objects.get().verified


@pytest.mark.parametrize(
    "bad",
    [
        {"email": "RED@example.org"},
        {"name": " "},
        {"name": "blue@example.org"},
        {"name": "x" * 61},
        {"time_zone": "Mars/Olympus"},
        {"password1": "password"},
    ],
)
def test_a_bad_sign_up_names_the_field(client, red, bad):
    page = client.post(reverse("account_signup"), {**NEWCOMER, **bad})
    assert set(page.context["form"].errors) == set(bad)
    assert User.objects.count() == 1


def test_an_address_is_one_login_in_any_case(client, red):
    client.post(
        reverse("account_login"), {"login": "RED@example.ORG", "password": "a long password"}
    )
    assert get_user(client) == red
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(email="RED@example.org")])


def test_a_code_signs_in_and_keeps_next(client, red):
    page = client.get(reverse("account_login"), {"next": "/join/abc/"})
    page = follow(client, page, "Email me a code instead")
    page = client.get(submit(client, page, {"email": "RED@example.org"}).url)
    page = start_again(client, page)
    page = client.get(submit(client, page, {"email": "RED@example.org"}).url)
    code = last_letter().message.paragraphs[0].split()[-1]
    assert code not in last_letter().subject
    assert submit(client, page, {"code": "WRONG"}).status_code == 200
    assert submit(client, page, {"code": code.lower()}).url == "/join/abc/"
    assert get_user(client) == red


@pytest.mark.parametrize("name", ["account_request_login_code", "account_reset_password"])
def test_an_unknown_address_gets_no_letter(client, name):
    assert client.post(reverse(name), {"email": "who@example.org"}, follow=True).status_code == 200
    assert not Letter.objects.exists()


def test_a_reset_link_uses_the_site_url_whatever_the_host(client, red, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://club.example", ["*"]
    client.post(reverse("account_reset_password"), {"email": red.email}, HTTP_HOST="other.example")
    email = as_email(last_letter())
    assert "other.example" not in email.message().as_string()
    form = client.get(re.search(r"https://club\.example(\S+)", email.body)[1]).url
    assert client.get(form).status_code == 200
    client.post(form, {"password1": "another password", "password2": "another password"})
    assert get_user(client).check_password("another password")


def change_address(client, email):
    typed = {"email": email, "password": "a long password", "action_add": ""}
    return client.post(reverse("account_email"), typed, follow=True)


@pytest.mark.parametrize("taken_meanwhile", [False, True])
def test_a_confirmed_address_changes_once_the_new_one_is_confirmed(client, red, taken_meanwhile):
    EmailAddress.objects.create(user=red, email=red.email, primary=True, verified=True)
    client.force_login(red)
    assert "Cancel the change" in change_address(client, "New@example.org").text
    assert (get_user(client).email, last_letter().address) == (red.email, "new@example.org")
    if taken_meanwhile:
        User.objects.create_user("new@example.org")
    client.post(last_letter().message.link.path)
    assert get_user(client).email == (red.email if taken_meanwhile else "new@example.org")


@pytest.mark.parametrize("mail_is_sent", [False, True])
def test_an_unconfirmed_address_changes_at_once(client, red, settings, mail_is_sent):
    settings.MAIL_IS_SENT = mail_is_sent
    User.objects.create_user("taken@example.org")
    client.force_login(red)
    assert "Another account already" in change_address(client, "Taken@example.org").text
    change_address(client, "New@example.org")
    assert get_user(client).email == EmailAddress.objects.get().email == "new@example.org"
    assert Letter.objects.exists() == mail_is_sent


def test_someone_with_no_password_sets_one(client):
    client.force_login(User.objects.create_user("demo@demo.invalid", name="Demo"))
    url = reverse("account_set_password")
    assert url in client.get(reverse("profile")).text
    client.post(url, {"password1": "a long password", "password2": "a long password"})
    assert get_user(client).check_password("a long password")


@pytest.mark.parametrize(
    "name",
    [
        "account_email",
        "account_change_password",
        "account_logout",
        "account_reauthenticate",
        "account_reset_password",
        "account_reset_password_done",
        "account_reset_password_from_key_done",
        "account_inactive",
    ],
)
def test_allauths_pages_are_in_our_layout_with_no_inline_style(client, red, name):
    client.force_login(red)
    page = client.get(reverse(name)).text
    assert "css/supplyline.css" in page
    assert "style=" not in page


def test_a_flood_of_resets_is_told_to_wait(client, red):
    for _ in range(6):
        page = client.post(reverse("account_reset_password"), {"email": red.email})
    assert (page.status_code, Letter.objects.count()) == (429, 5)
    assert "css/supplyline.css" in page.text
