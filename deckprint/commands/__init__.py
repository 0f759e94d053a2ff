"""One file for each command that is more than a build, named as it is typed."""
