"""The steps of a build. Only here is a Config turned into the arguments of the packages below."""
