"""The pages of a table, the links that lead to one, and all that a family keeps at theirs."""
