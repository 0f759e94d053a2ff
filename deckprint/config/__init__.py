"""From a YAML file to a checked, complete Config."""
