"""An action changes a `TableState` in place or raises `RefusedError`. It may be run again on a newer state.

`store.change_table` is the one gate through which people, bots and timeouts all run them.
"""
