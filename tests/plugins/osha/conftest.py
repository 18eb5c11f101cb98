import pytest

import nerx


@pytest.fixture(scope="package")
def osha():
    return nerx.load("osha")
