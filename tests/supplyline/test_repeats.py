import re
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from battles.library import kept_lists
from supplyline import repeats
from supplyline.accounts import tokens
from supplyline.models import Receipt
from tests.campaign.club import new_user, roster
from tests.sending import drawn

pytestmark = pytest.mark.django_db
TOKENS = "personal_tokens"


@pytest.fixture
def ann():
    return new_user("Ann")


@pytest.fixture
def client(ann):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann)
    return client


def twin_of(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin


def secret_in(response):
    found = re.search(r"spl_[\w-]+", response.text)
    return found and found[0]


def test_a_second_send_gets_the_first_answer_which_no_table_can_read(client, ann):
    form = drawn(client) | {"name": "Bot"}
    first, second = (client.post(reverse(TOKENS), form) for _tap in range(2))
    assert (second.content, second.headers) == (first.content, first.headers)
    assert tokens.owner_of(secret_in(second)) == ann
    assert ann.tokens.count() == 1
    stored = str(list(Receipt.objects.values_list()))
    assert form["csrfmiddlewaretoken"] not in stored
    assert b"spl_" not in b64decode(Receipt.objects.get().sealed_answer) + stored.encode()


@pytest.mark.django_db(transaction=True)
def test_sends_that_race_act_once(client, ann):
    def send(twin):
        try:
            gate.wait()
            return secret_in(twin.post(reverse(TOKENS), form))
        finally:
            connection.close()

    for made in range(1, 4):
        form, gate = drawn(client) | {"name": f"Bot {made}"}, Barrier(4)
        with ThreadPoolExecutor(4) as pool:
            [secret] = set(pool.map(send, [twin_of(client) for _tap in range(4)]))
        assert (tokens.owner_of(secret), ann.tokens.count()) == (ann, made)


def test_whoever_uses_the_browser_next_is_not_given_the_answer(client):
    form = drawn(client) | {"name": "Bot"}
    client.post(reverse(TOKENS), form)
    client.post(reverse("account_logout"), drawn(client))
    assert client.post(reverse(TOKENS), form).url.startswith(reverse("account_login"))


def test_signing_in_twice_works_whether_or_not_the_first_cookies_arrived(ann):
    ann.set_password("a long password")
    ann.save()
    client, path = Client(enforce_csrf_checks=True), reverse("account_login")
    form = drawn(client, path) | {"login": ann.email, "password": "a long password"}
    cut_short = twin_of(client)
    answers = [each.post(path, form)["Location"] for each in (client, client, cut_short)]
    assert len(set(answers)) == 1
    assert (
        cut_short.cookies["sessionid"].OutputString() == client.cookies["sessionid"].OutputString()
    )
    assert cut_short.get(reverse(TOKENS)).status_code == 200


def test_a_refusal_is_tried_afresh(client, ann):
    tokens.issue(user=ann, name="Bot")
    form = drawn(client) | {"name": "Bot"}
    assert client.post(reverse(TOKENS), form).status_code == 422
    ann.tokens.all().delete()
    assert secret_in(client.post(reverse(TOKENS), form))


def test_after_back_an_earlier_choice_can_be_made_again(client, ann):
    kept = kept_lists.keep(roster=roster("Ann"), name="Old", by=ann)
    form = drawn(client)
    for name in ("Red", "Blue", "Red"):
        client.post(kept.get_absolute_url(), form | {"name": name})
        assert kept_lists.lists_of(ann).get().name == name


def test_another_file_or_another_tap_is_another_send(client):
    form = drawn(client) | {"name": "Bot"}

    def send(content, **more):
        file = SimpleUploadedFile("list.csv", content)
        return client.post(reverse(TOKENS), form | more | {"file": file}).status_code

    assert [send(b"a"), send(b"a"), send(b"b"), send(b"a", tap="2")] == [200, 200, 422, 422]


def test_a_send_that_was_never_answered_is_not_run_again(client, ann):
    form = drawn(client) | {"name": "Bot"}
    client.post(reverse(TOKENS), form)
    Receipt.objects.update(sealed_answer="", at=timezone.now() - repeats.PATIENCE)
    answer = client.post(reverse(TOKENS), form)
    assert (answer.status_code, "Already sent" in answer.text) == (409, True)


def test_old_answers_are_forgotten(client):
    client.post(reverse(TOKENS), drawn(client) | {"name": "A"})
    Receipt.objects.update(at=timezone.now() - repeats.KEPT_FOR)
    client.post(reverse(TOKENS), drawn(client) | {"name": "B"})
    assert Receipt.objects.count() == 1
