"""Contact tracing on the published file."""
