"""The world that bodies move in, and readers for the files that describe one."""
