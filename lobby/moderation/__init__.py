"""Reports from players, and what moderators and the site itself do about them."""
