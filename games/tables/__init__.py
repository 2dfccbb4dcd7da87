"""A live table: its state, the actions that change it, and what each reader may see of it.

An action is a function that changes a `TableState` in place or raises `RefusedError`. `store.change_table` is the one
gate through which people, bots and timeouts all run them.
"""
