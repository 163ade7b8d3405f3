"""The roster: the odds of many thieves against many victims, under several rule sets."""
