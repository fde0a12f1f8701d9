"""The site's settings, cut off from the developer's own data, broker and mail server."""

import atexit
import os
import shutil
import tempfile

os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="supplyline-tests-")
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)
for _name in ("SITE_URL", "EMAIL_URL", "SECRET_KEY", "DEFAULT_FROM_EMAIL", "SIGN_UP_OPEN"):
    os.environ.pop(_name, None)
# No test, and no server that a test starts, may post to a real chat service.
os.environ["CHAT_HOSTS"] = ""
for _name in ("REPLY_ADDRESS", "IMAP_URL", "ANYMAIL_WEBHOOK_SECRET"):
    os.environ.pop(_name, None)

from supplyline.settings import *  # noqa: E402, F403
from supplyline.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
# Finds a static file when it is asked for, instead of listing them all for every test client.
WHITENOISE_AUTOREFRESH = True

if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # A file, so that threads meet the same locks as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["OPTIONS"].setdefault("options", "-c synchronous_commit=off")
# A connection left open by a finished thread would stop the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
