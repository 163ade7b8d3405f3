"""One module for each subcommand of `mug`, each with a click `command`."""
