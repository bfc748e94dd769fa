"""Saying why a file could not be read or written."""

import errno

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


def cause(error: OSError) -> Text | str:
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
