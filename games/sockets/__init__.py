"""WebSockets. Consumers parse and answer; the hub brings each event to a process once, for all its sockets."""
