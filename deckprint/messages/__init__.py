"""What people read: problems, progress and translations. Each folder words its problems in a problems.toml."""
