"""The SSH transport of a shared table. Start at `transport`, which loads asyncssh only when it listens."""

import warnings

# On import, asyncssh causes warnings about old algorithms that it supports. A GM can do nothing about them.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
