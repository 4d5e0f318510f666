"""What the rules share: the cascade that runs them, the text as they read it, and the word lists."""
