"""Files written from the published marts."""
