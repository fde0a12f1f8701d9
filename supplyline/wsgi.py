"""The WSGI application, for granian, waitress or any other server."""

import os

from django.core.wsgi import get_wsgi_application

from supplyline import folder_locks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "supplyline.settings")

folder_locks.hold("web")
application = get_wsgi_application()
