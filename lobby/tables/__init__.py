"""The pages of a table, and the links that lead to one."""
