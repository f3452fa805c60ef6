"""Games between devices, by link or through relays. `docs/reference/remote.md` is the protocol."""
