import pytest

import nerx


@pytest.fixture(scope="package")
def persian():
    return nerx.load("persian")


@pytest.fixture(scope="package")
def found(persian):
    return lambda text: [(span.text, span.label) for span in persian(text).spans]
