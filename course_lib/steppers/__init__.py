"""How each algorithm's steps are drawn and explained."""
