"""The `hangtime` command: arguments and printing, with a module a subcommand."""
