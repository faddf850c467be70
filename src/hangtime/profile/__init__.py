"""How a body moves: settings, presets, TOML files, and resolving them into the kernel's rules."""
