import herotable.rulebooks.hero.rulebook  # noqa: F401  A sheet knows only the powers that have been loaded.
