"""The course outside a notebook: slides, the playground and the static site."""
