"""Marking one submission. Nothing here touches a class folder, so it can run on any machine."""
