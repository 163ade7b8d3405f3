"""The parts that run outside the browser: the `mug` command, the websocket bridge and the build."""
