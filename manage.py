#!/usr/bin/env python
"""The `sueca` command, for a checkout."""

from sueca_site.cli import main

if __name__ == "__main__":
    main()
