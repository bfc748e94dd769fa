"""What one guest, or a stranger, may cost the table. docs/hosting.md states each of these."""

# Connections that have not logged in yet. One more drops the oldest of the address that has most.
LOGINS = 64
LOGIN_SECONDS = 120
KEYS_TRIED = 20
# For each address: a second, and in a row. A login that succeeds doesn't count.
FAILED_LOGINS = (1, 10)
# For each seat. Past this, a login counts as if it had failed.
GOOD_LOGINS = (20, 200)

CONNECTIONS = 64
# One more closes that seat's oldest, which is most often a link that died without a word.
CONNECTIONS_PER_SEAT = 8
WINDOWS_PER_SEAT = 4
SESSIONS_PER_CONNECTION = 10
INVITATIONS = 100
KEEPALIVE_SECONDS = 30
KEEPALIVES_MISSED = 3

# For each connection: a second, and in a row.
BYTES_IN = (16_384, 131_072)
BYTES_IN_ALL = 16_000_000
PASTE = 32_000
# A window that is this far behind skips frames until it catches up.
BYTES_BEHIND = 65_536
# A connection that is this far behind is dropped. It is above OpenSSH's own window.
BYTES_UNSENT = 4_000_000

# For each seat: a second, and in a row. Past these, its input waits.
COMMANDS = (10, 50)
GM_COMMANDS = (50, 500)
CPU_SECONDS = (0.2, 2.0)
GM_CPU_SECONDS = (0.5, 10.0)

SMALLEST_WINDOW = (20, 8)
LARGEST_WINDOW = (400, 120)

# How long a question waits when nobody who may answer it is connected.
UNATTENDED_SECONDS = 60.0
# How long a closed seat has to hang up by itself.
GRACE_SECONDS = 1.0
