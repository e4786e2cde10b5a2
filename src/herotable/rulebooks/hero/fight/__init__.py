"""A fight's state, the hooks that change it, and the bookkeeping that all the rules share."""
