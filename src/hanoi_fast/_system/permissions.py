"""The owner, mode and attributes of a file, for the one that takes its place."""

import os
import stat
import sys
from contextlib import suppress

_ACLS = {"system.posix_acl_access", "system.nfs4_acl"}


def copy_permissions(older: str, newer: str) -> None:
    """Give the new file the rights of the older one, and never more.

    shutil.copystat drops the owner, keeps an inherited ACL and hides errors.
    """
    status = os.stat(older)
    mode = stat.S_IMODE(status.st_mode)
    if sys.platform != "win32":
        for owner in (status.st_uid, -1), (-1, status.st_gid):
            with suppress(OSError):  # only root may give a file away
                os.chown(newer, *owner)
        if os.stat(newer).st_gid != status.st_gid:  # our group gets what all others had
            mode &= ~0o070 | mode << 3
    _copy_attributes(older, newer)
    with suppress(PermissionError):  # FAT has no modes
        os.chmod(newer, mode)


def _copy_attributes(older: str, newer: str) -> None:
    if sys.platform != "linux" or not hasattr(os, "listxattr"):  # some builds for musl lack it
        return
    try:
        names, inherited = set(os.listxattr(older)), set(os.listxattr(newer))
    except OSError:  # not every file system has them
        return
    for name in (inherited & _ACLS) - names:  # from the folder's default
        os.removexattr(newer, name)
    for name in names - {"security.capability"}:  # which any write takes away
        try:
            os.setxattr(newer, name, os.getxattr(older, name))
        except OSError:
            if name in _ACLS:  # without it, the file might be open to more people
                raise
