"""What a client may cost the server. docs/hosting.md states each of these."""

# Connections that have not logged in yet. One more drops the oldest of the address that has most.
LOGINS = 64
LOGIN_SECONDS = 120
KEYS_TRIED = 20
# For each address, as (per second, in a row). A login that succeeds doesn't count.
FAILED_LOGINS = (1, 10)

SESSIONS_PER_CONNECTION = 10
KEEPALIVE_SECONDS = 30
KEEPALIVES_MISSED = 3

# For each connection, as (per second, in a row).
BYTES_IN = (16_384, 131_072)
BYTES_IN_ALL = 16_000_000
# Input that a session holds while its reading is paused. The client keeps the rest.
BYTES_UNREAD = 32_000
# A session with this much unread output skips frames until it catches up.
BYTES_BEHIND = 65_536
# A connection with this much unsent output is dropped. It is more than OpenSSH's receive window.
BYTES_UNSENT = 4_000_000

# Of one message from a browser.
MESSAGE_BYTES = 32_000
# How long a browser has to make its request, and then to give its token.
REQUEST_SECONDS = 10

# How long a client has to hang up by itself, once its seat is closed.
GRACE_SECONDS = 1.0
