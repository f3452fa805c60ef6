import pytest


@pytest.fixture(scope="session")
def shared_engine():
    # This file is read before the kernels are rebuilt, so it must not load them.
    from ishiban.engine.service import Engine

    return Engine()


@pytest.fixture
def engine(shared_engine):
    shared_engine.forget()
    return shared_engine
