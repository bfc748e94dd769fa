"""What one guest may cost the table, over any transport. docs/hosting.md states each of these."""

INVITATIONS = 100
CONNECTIONS = 64
# One more closes that seat's oldest, which has most often been cut without the server noticing.
CONNECTIONS_PER_SEAT = 8
WINDOWS_PER_SEAT = 4

# Rates for each seat, as (per second, in a row). Past these, its input waits.
COMMANDS = (10, 50)
GM_COMMANDS = (50, 500)
CPU_SECONDS = (0.2, 2.0)
GM_CPU_SECONDS = (0.5, 10.0)
# Past this rate, a login counts as if it had failed.
GOOD_LOGINS = (20, 200)

# In characters.
PASTE = 32_000
# In columns and rows.
SMALLEST_WINDOW = (20, 8)
LARGEST_WINDOW = (400, 120)

# How long a question waits when nobody who may answer it is connected.
UNATTENDED_SECONDS = 60.0
