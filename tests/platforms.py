"""Marks for the tests that need what one system alone has."""

import sys

import pytest

IS_WINDOWS = sys.platform == "win32"


def posix_only(feature):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"needs POSIX {feature}")


def windows_only(feature):
    return pytest.mark.skipif(not IS_WINDOWS, reason=f"needs Windows's {feature}")
