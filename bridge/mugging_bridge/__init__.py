"""What runs on the host: the `mug` command, the bridge and the bundler."""
