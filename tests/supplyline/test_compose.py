import sys

import pytest

from tests.stacks import ProductionStack
from tools.drill import compose


def test_the_drills_web_server_listens_on_loopback_only():
    words = compose.command("web", 4321)
    assert words[words.index("--host") :][:4] == ["--host", "127.0.0.1", "--port", "4321"]


@pytest.mark.stack
def test_the_containers_are_healthy_and_a_campaign_moves_and_goes_back_in_them(tmp_path):
    """One test, since starting the site takes longer than the rest."""
    with ProductionStack(tmp_path, LOG_LEVEL="INFO", no_proxy="127.0.0.1") as stack:
        stack.wait_for(lambda: " ready." in stack.output())
        stack.run(*compose.health_check("web", stack.port))
        assert "pong" in stack.run(*compose.health_check("worker"))
        stack.run(sys.executable, "-m", "tests.campaign.archive.moving_house")
        assert any("back to the start of turn 1" in mail.subject for mail in stack.mails())
        assert "Traceback" not in stack.output()
