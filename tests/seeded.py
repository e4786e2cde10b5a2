"""The `herotable` command with dice that fall alike on every run, so that no browser test is unlucky."""

import random
import secrets  # noqa: F401 (It takes the true source first, so that keys still differ.)

if __name__ == "__main__":
    random.SystemRandom = lambda: random.Random(0)
    from herotable.cli.main import main

    main()
