"""Speed and memory of the real server, beside two references. See docs/performance.md."""
