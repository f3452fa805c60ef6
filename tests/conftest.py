"""Every test run starts with the native kernels up to date."""

import os
import time

import pytest

from tools.kernels import build_in_place
from tools.site.assemble import site_files
from tools.toolchain import BuildError


def pytest_addoption(parser):
    parser.addoption("--checked", action="store_true", help="compile the kernels with sanitizers")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        try:
            build_in_place(checked=config.getoption("--checked"))
        except BuildError as error:
            raise pytest.UsageError(str(error)) from None


@pytest.fixture(autouse=True)
def zone():
    """Tests run in UTC, until they call this with another zone in POSIX's form, such as JST-9."""

    def move_to(name):
        os.environ["TZ"] = name
        time.tzset()

    move_to("UTC0")
    return move_to


@pytest.fixture(scope="session")
def built_site():
    return site_files()
