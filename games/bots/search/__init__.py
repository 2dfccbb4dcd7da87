"""Looking ahead: guess where the unseen cards are, then try each card in those deals."""
