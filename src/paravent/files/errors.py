"""Saying why a file could not be read or written."""

import errno
import sys

from paravent.core.text.messages import Text, tr

_CAUSES = {
    errno.ENOSPC: tr("the disk is full"),
    errno.EDQUOT: tr("the disk is full"),
    errno.EACCES: tr("permission is denied"),
    errno.EPERM: tr("permission is denied"),
    errno.EROFS: tr("the disk is read-only"),
    errno.ENOENT: tr("there is no such file or folder"),
    errno.ENOTDIR: tr("there is no such file or folder"),
    errno.EISDIR: tr("it is a folder"),
    errno.EFBIG: tr("the file would be too large"),
}
if sys.platform == "win32":
    _CAUSES[errno.EACCES] = tr("permission is denied, or another program has it open")
# Windows's own code for a name that no file can have, such as `*.toml`.
_INVALID_NAME = 123


def cause(error: OSError) -> Text | str:
    code = errno.ENOENT if getattr(error, "winerror", None) == _INVALID_NAME else error.errno
    return _CAUSES.get(code or 0) or error.strerror or str(error)
