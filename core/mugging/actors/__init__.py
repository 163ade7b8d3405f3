"""One actor, apart from any mugging: their facts, their hit points, and the file that Foundry exports."""
