"""What runs on the host: the `mug` command, the websocket bridge and the bundler."""
