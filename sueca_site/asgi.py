"""The ASGI application: pages over HTTP, and rooms over WebSockets."""

import os
import warnings

import django

from . import data_folder, static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_site.settings")
data_folder.prepare()
django.setup(set_prefix=False)
static_files.collect_once()
# WhiteNoise streams from plain files; ours are small enough to be read whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

from .routing import application  # noqa: E402

__all__ = ["application"]
