"""The site as an app on a phone: what works with no line, and what the phone sends when the line returns."""
