"""The `barista` command, one file per subcommand."""
