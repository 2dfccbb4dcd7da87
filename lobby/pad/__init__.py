"""The score pad for real cards. The phone keeps the score (js/pad/), and sends only finished matches."""
