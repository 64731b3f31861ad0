"""From the masters in solutions/ to the editions that others receive."""
