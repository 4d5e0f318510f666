"""How the rules for people and contacts read a name, one word at a time."""
