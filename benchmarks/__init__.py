"""Speed beside the peers, through the interfaces that users call. docs/performance.md has the results."""
