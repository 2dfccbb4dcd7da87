"""Speed and memory of the real server, beside two references. See docs/reference/performance.md."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()  # the load reads the bots' pauses from the site's own code
