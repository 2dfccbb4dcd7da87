"""Reports, cases and what moderators did."""
