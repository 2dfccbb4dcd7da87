"""WebSockets. Consumers parse and answer; a room shows a table's change to all its sockets in this process."""
